package hitmask;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.Locale;

/** Loads the native library from the jar, or from the file that {@code hitmask.library} names. */
final class Loader {
    private static final String OWN_FILE = "hitmask.library";
    private static boolean isLoaded;

    private Loader() { }

    static synchronized void load() {
        if (!isLoaded) {
            String ownFile = System.getProperty(OWN_FILE);
            if (ownFile == null) {
                loadFromJar(place(System.getProperty("os.name"), System.getProperty("os.arch")));
            } else {
                System.load(Paths.get(ownFile).toAbsolutePath().toString());
            }
            isLoaded = true;
        }
    }

    /** Where a system's library lies within the jar's folder {@code hitmask/native}. */
    static String place(String system, String processor) {
        String suffix = "-" + processor.replace("amd64", "x86_64").replace("arm64", "aarch64");
        if (system.startsWith("Windows")) {
            return "windows" + suffix + "/hitmask_jni.dll";
        }
        if (system.startsWith("Mac")) {
            return "macos" + suffix + "/libhitmask_jni.dylib";
        }
        return system.toLowerCase(Locale.ROOT) + suffix + "/libhitmask_jni.so";
    }

    private static void loadFromJar(String place) {
        try (InputStream library = Loader.class.getResourceAsStream("native/" + place)) {
            if (library == null) {
                throw new UnsatisfiedLinkError(
                        "this jar of hitmask lacks " + place + "; name a library with -D" + OWN_FILE);
            }
            unpackAndLoad(library, place.substring(place.lastIndexOf('.')));
        } catch (IOException cause) {
            throw (Error) new UnsatisfiedLinkError(
                    "hitmask cannot unpack its library into java.io.tmpdir: " + cause).initCause(cause);
        }
    }

    private static void unpackAndLoad(InputStream library, String extension) throws IOException {
        // Written in place, since replacing the file would give up its private permissions.
        Path file = Files.createTempFile("hitmask", extension);
        try {
            try (OutputStream copy = Files.newOutputStream(file)) {
                byte[] chunk = new byte[1 << 16];
                for (int length = library.read(chunk); length >= 0; length = library.read(chunk)) {
                    copy.write(chunk, 0, length);
                }
            }
            System.load(file.toAbsolutePath().toString());
        } finally {
            // Not Files.delete, which throws on Windows, where a loaded library cannot be deleted.
            file.toFile().delete();
        }
    }
}
