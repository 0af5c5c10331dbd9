#include "tests/bench/plain_backtracker.h"

#include <string.h>

#include "base/memory.h"

/* Xorshift, so that the baseline has the cheapest randomness there is. */
static int random_under(uint64_t *state, int bound) {
    *state ^= *state << 13;
    *state ^= *state >> 7;
    *state ^= *state << 17;
    return (int)((*state >> 32) * (uint64_t)bound >> 32);
}

uint8_t *plain_backtracker(int width, int height, uint64_t seed) {
    static const int DX[] = {0, 0, 1, -1}, DY[] = {-1, 1, 0, 0};
    size_t cells = (size_t)width * (size_t)height;
    uint8_t *walls = memset(mem_array(cells, 1), 15, cells);
    uint8_t *visited = mem_array(cells, 1);
    int *stack = mem_resize(NULL, cells, sizeof *stack), depth = 0;
    stack[depth++] = random_under(&seed, width * height);
    visited[stack[0]] = 1;

    while (depth > 0) {
        int cell = stack[depth - 1], x = cell % width, y = cell / width, choices[4], count = 0;
        for (int side = 0; side < 4; side++) {
            int nx = x + DX[side], ny = y + DY[side];
            if (nx >= 0 && nx < width && ny >= 0 && ny < height && !visited[ny * width + nx])
                choices[count++] = side;
        }
        if (count == 0) {
            depth--;
            continue;
        }
        int side = choices[random_under(&seed, count)], next = cell + DY[side] * width + DX[side];
        walls[cell] &= (uint8_t) ~(1 << side);
        walls[next] &= (uint8_t) ~(1 << (side ^ 1));
        visited[next] = 1;
        stack[depth++] = next;
    }
    free(stack);
    free(visited);
    return walls;
}
