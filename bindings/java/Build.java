import java.io.IOException;
import java.io.OutputStream;
import java.lang.reflect.Method;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.tools.ToolProvider;

/** Builds the jar with a JDK and cargo alone, and prints its path. */
final class Build {
    private static final String USAGE = "usage, within the repository: java bindings/java/Build.java [--pack-only]";
    private static final Path ROOT = findRoot();
    private static final Path HERE = ROOT.resolve("bindings/java");
    private static final Path CLASSES = HERE.resolve("target/classes");
    private static final Path LIBRARIES = HERE.resolve("target/native");

    private Build() { }

    public static void main(String[] arguments) throws Exception {
        boolean packsOnly = List.of(arguments).equals(List.of("--pack-only"));
        require(packsOnly || arguments.length == 0, USAGE);
        compileClasses();
        if (!packsOnly) {
            buildLibrary();
        }
        require(!filesIn(LIBRARIES).isEmpty(), "there is no native library in " + LIBRARIES);
        System.out.println(pack());
    }

    private static Path findRoot() {
        Path folder = Path.of("").toAbsolutePath();
        while (!Files.exists(folder.resolve("bindings/java/Build.java"))) {
            folder = folder.getParent();
            require(folder != null, USAGE);
        }
        return folder;
    }

    private static void compileClasses() throws IOException {
        for (Path stale : filesIn(CLASSES)) {
            Files.delete(stale);
        }
        List<String> arguments = new ArrayList<>(
                List.of("--release", "8", "-Xlint:-options", "-encoding", "UTF-8", "-g", "-d", CLASSES.toString()));
        filesIn(HERE.resolve("src/main/java")).forEach(source -> arguments.add(source.toString()));
        require(ToolProvider.getSystemJavaCompiler().run(null, null, null, arguments.toArray(String[]::new)) == 0,
                "javac has failed");
    }

    private static void buildLibrary() throws Exception {
        String profile = System.getenv().getOrDefault("HITMASK_PROFILE", "release");
        Path target = ROOT.resolve(System.getenv().getOrDefault("CARGO_TARGET_DIR", "target"));
        ProcessBuilder cargo = new ProcessBuilder("cargo", "build", "--package", "hitmask-jni", "--profile", profile,
                "--target-dir", target.toString());
        try {
            require(cargo.directory(ROOT.toFile()).inheritIO().start().waitFor() == 0, "cargo has failed");
        } catch (IOException cause) {
            require(false, "building takes Rust, with cargo on the PATH: " + cause.getMessage());
        }
        Path library = LIBRARIES.resolve(placeOfLibrary());
        Files.createDirectories(library.getParent());
        Path built = target.resolve(profile.equals("dev") ? "debug" : profile).resolve(library.getFileName());
        Files.copy(built, library, StandardCopyOption.REPLACE_EXISTING);
    }

    /** Asks the jar's own loader, so that the two cannot disagree. */
    private static String placeOfLibrary() throws IOException, ReflectiveOperationException {
        try (URLClassLoader classes = new URLClassLoader(new URL[] {CLASSES.toUri().toURL()}, null)) {
            Method place = classes.loadClass("hitmask.Loader").getDeclaredMethod("place", String.class, String.class);
            place.setAccessible(true);
            return (String) place.invoke(null, System.getProperty("os.name"), System.getProperty("os.arch"));
        }
    }

    private static Path pack() throws IOException {
        Path pom = HERE.resolve("pom.xml");
        String version = Files.readString(pom).split("</?version>")[1];
        Manifest manifest = new Manifest();
        manifest.getMainAttributes().putValue("Manifest-Version", "1.0");
        manifest.getMainAttributes().putValue("Automatic-Module-Name", "hitmask");
        manifest.getMainAttributes().putValue("Implementation-Version", version);
        Path path = HERE.resolve("target/hitmask-" + version + ".jar");
        try (OutputStream file = Files.newOutputStream(path);
                JarOutputStream jar = new JarOutputStream(file, manifest)) {
            add(jar, "", CLASSES, filesIn(CLASSES));
            add(jar, "hitmask/native/", LIBRARIES, filesIn(LIBRARIES));
            add(jar, "META-INF/", ROOT, List.of(ROOT.resolve("LICENSE-APACHE"), ROOT.resolve("LICENSE-MIT")));
            add(jar, "META-INF/maven/hitmask/hitmask/", HERE, List.of(pom));
        }
        return path;
    }

    private static void add(JarOutputStream jar, String prefix, Path folder, List<Path> files) throws IOException {
        for (Path file : files) {
            jar.putNextEntry(new JarEntry(prefix + folder.relativize(file).toString().replace('\\', '/')));
            Files.copy(file, jar);
        }
    }

    private static List<Path> filesIn(Path folder) throws IOException {
        try (Stream<Path> paths = Files.walk(Files.createDirectories(folder))) {
            return paths.filter(Files::isRegularFile).sorted().collect(Collectors.toList());
        }
    }

    private static void require(boolean holds, String message) {
        if (!holds) {
            System.err.println(message);
            System.exit(1);
        }
    }
}
