package hitmask;

import static org.junit.jupiter.api.Assertions.*;

import org.junit.jupiter.api.Test;

class LoaderTest {
    @Test
    void eachSystemHasItsLibrary() {
        assertEquals("linux-x86_64/libhitmask_jni.so", Loader.place("Linux", "amd64"));
        assertEquals("linux-aarch64/libhitmask_jni.so", Loader.place("Linux", "aarch64"));
        assertEquals("windows-x86_64/hitmask_jni.dll", Loader.place("Windows 11", "amd64"));
        assertEquals("windows-x86_64/hitmask_jni.dll", Loader.place("Windows Server 2022", "amd64"));
        assertEquals("macos-aarch64/libhitmask_jni.dylib", Loader.place("Mac OS X", "aarch64"));
        assertEquals("macos-x86_64/libhitmask_jni.dylib", Loader.place("Mac OS X", "x86_64"));
    }
}
