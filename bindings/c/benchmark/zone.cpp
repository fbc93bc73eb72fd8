// Times a file of ticks in three ways, and then the other jobs.

#include "jobs.hpp"

int main(int argc, char** argv) try {
    if (argc != 2) throw std::runtime_error("usage: zone FILE_OF_TICKS");
    const Scene scene = read_scene(argv[1]);
    // They take turns, so that a busy machine slows both alike.
    Micros bulk, natural, judged;
    for (int round = 0; round < 3; round++) {
        BulkServer in_bulk(scene);
        time_ticks(in_bulk, scene.ticks, bulk, fail);
        NaturalServer one_by_one(scene);
        time_ticks(one_by_one, scene.ticks, natural, fail);
        BulkServer with_judge(scene);
        with_judge.is_judged = true;
        time_ticks(with_judge, scene.ticks, judged, fail);
    }
    std::printf("bulk %.2f us\nnatural %.2f us\njudged %.2f us\n", median(bulk), median(natural),
                median(judged));
    JobServer server(scene);
    for (const Tick& tick : scene.ticks) server.play(tick);
    server.time_jobs(scene.ticks.back());
} catch (const std::exception& error) {
    (void)std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
