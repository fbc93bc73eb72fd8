package hitmask;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;

/** Loads the native library from the jar, or from the file that {@code hitmask.library} names. */
final class Loader {
    private static final String OWN_FILE = "hitmask.library";

    private Loader() { }

    static void load() {
        String ownFile = System.getProperty(OWN_FILE);
        if (ownFile != null) {
            System.load(Paths.get(ownFile).toAbsolutePath().toString());
            return;
        }
        String platform = System.getProperty("os.name") + "-" + System.getProperty("os.arch");
        try (InputStream library = Loader.class.getResourceAsStream("native/" + platform + "/libhitmask_jni.so")) {
            if (library == null) {
                throw new UnsatisfiedLinkError(
                        "this jar of hitmask has no library for " + platform + "; name one with -D" + OWN_FILE);
            }
            unpackAndLoad(library);
        } catch (IOException cause) {
            throw (Error) new UnsatisfiedLinkError(
                    "hitmask cannot unpack its library into java.io.tmpdir: " + cause).initCause(cause);
        }
    }

    private static void unpackAndLoad(InputStream library) throws IOException {
        // Written in place, since replacing the file would give up its private permissions.
        Path file = Files.createTempFile("hitmask", ".so");
        try {
            try (OutputStream copy = Files.newOutputStream(file)) {
                byte[] chunk = new byte[1 << 16];
                for (int length = library.read(chunk); length >= 0; length = library.read(chunk)) {
                    copy.write(chunk, 0, length);
                }
            }
            System.load(file.toAbsolutePath().toString());
        } finally {
            Files.delete(file);
        }
    }
}
