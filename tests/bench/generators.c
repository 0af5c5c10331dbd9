/* Times one generator at one size, in a process of its own so that the peak memory is its own.
 * Usage: bench_generators ALGORITHM|plain WIDTH HEIGHT. Prints ns a cell, then the peak in KiB. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <time.h>

#include "base/text.h"
#include "maze/spec.h"
#include "tests/bench/plain_backtracker.h"

enum { CELLS_TO_TIME = 3000000 };

static double cpu_ns(void) {
    struct timespec now;
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &now);
    return (double)now.tv_sec * 1e9 + (double)now.tv_nsec;
}

/* Linux's ru_maxrss includes the process that started this one, so its own figure comes first. */
static long peak_kib(void) {
    static const char LABEL[] = "VmHWM:";
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    long peak = usage.ru_maxrss / 1024; /* macOS counts bytes. */
    FILE *status = fopen("/proc/self/status", "r");
    if (!status)
        return peak;
    for (char line[256]; fgets(line, sizeof line, status);)
        if (strncmp(line, LABEL, strlen(LABEL)) == 0)
            peak = strtol(line + strlen(LABEL), NULL, 10);
    fclose(status);
    return peak;
}

/* Each run has its own seed, so the branch predictor cannot learn the maze. */
static void build(MazeSpec spec, uint32_t run) {
    if (!spec.generator) {
        free(plain_backtracker((int)spec.width, (int)spec.height, (run + 1) * 0x9E3779B97F4A7C15U));
        return;
    }
    Maze maze;
    snprintf(spec.seed, sizeof spec.seed, "%u", run);
    maze_build(&spec, &maze, NULL);
    maze_free(&maze);
}

int main(int argc, char **argv) {
    MazeSpec spec = {0};
    Problem problem = {"usage: bench_generators ALGORITHM|plain WIDTH HEIGHT"};
    bool sized = argc == 4 && text_to_number(argv[2], &spec.width) &&
                 text_to_number(argv[3], &spec.height) && spec.width * spec.height > 0;
    spec.generator = sized ? generator_named(argv[1], &problem) : NULL;
    if (!sized || (!spec.generator && strcmp(argv[1], "plain") != 0)) {
        fprintf(stderr, "%s\n", problem.text);
        return EXIT_USAGE;
    }

    build((MazeSpec){GENERATORS, 2, 2}, 0); /* OpenSSL starts up on first use. */
    uint32_t cells = spec.width * spec.height, runs = max_u32(1, CELLS_TO_TIME / cells);
    double began = cpu_ns();
    for (uint32_t run = 0; run < runs; run++)
        build(spec, run);
    printf("%.1f %ld\n", (cpu_ns() - began) / runs / cells, peak_kib());
    return EXIT_SUCCESS;
}
