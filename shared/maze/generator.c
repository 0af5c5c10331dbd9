#include "maze/generator.h"

#include "base/text.h"

const Generator GENERATORS[] = {
    {"backtracker", "bt", carve_backtracker},
};
const size_t GENERATOR_COUNT = COUNT_OF(GENERATORS);

const Generator *generator_named(const char *name, Problem *problem) {
    int index = TEXT_CHOOSE("algorithm", name, GENERATORS, problem);
    return index < 0 ? NULL : &GENERATORS[index];
}

const Generator *generator_coded(const char *code, Problem *problem) {
    int index = text_choose("algorithm code", code, &GENERATORS[0].code, GENERATOR_COUNT,
                            sizeof(Generator), problem);
    return index < 0 ? NULL : &GENERATORS[index];
}
