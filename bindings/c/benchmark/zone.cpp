// Prints the median tick of a file of ticks, in bulk and with one call for each entity.

#include "server.hpp"
#include "timing.hpp"

#include <cstdio>

int main(int argc, char** argv) try {
    if (argc != 2) throw std::runtime_error("usage: zone FILE_OF_TICKS");
    const Scene scene = read_scene(argv[1]);
    // They take turns, so that a busy machine slows both alike.
    Micros bulk, natural;
    for (int round = 0; round < 5; round++) {
        BulkServer in_bulk(scene);
        time_ticks(in_bulk, scene.ticks, bulk, fail);
        NaturalServer one_by_one(scene);
        time_ticks(one_by_one, scene.ticks, natural, fail);
    }
    std::printf("bulk %.1f us a tick\nnatural %.1f us a tick\n", median(bulk), median(natural));
} catch (const std::exception& error) {
    (void)std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
