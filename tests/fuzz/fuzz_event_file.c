/* The input is an event file. The roster that it names is not read. */
#include <stdlib.h>

#include "event_file/file.h"
#include "protocol/codec.h"
#include "tests/fuzz/fuzz.h"

/* The linker takes this one in the place of the library's, which makes mazes for a second. */
bool recipe_choose_par(MazeRecipe *recipe, Problem *problem) {
    (void)problem;
    if (!recipe->preset)
        recipe->route_min = recipe->route_max =
            recipe->route_max ? recipe->route_max : recipe->spec.width + recipe->spec.height - 2;
    return true;
}

/* What the organiser's program accepts must reach the server, and pass there too. */
static void check_plan(const EventPlan *plan) {
    Buffer bytes = {0};
    Message request;
    Settings settings;
    Problem problem;
    message_encode(&(Message){MSG_EVENT_CREATE, .plan = *plan}, &bytes);
    REQUIRE(bytes.length <= REQUEST_MAX_BYTES);
    REQUIRE_OK(message_decode(bytes.bytes, bytes.length, TO_SERVER, &request, &problem) == DECODED,
               &problem);
    REQUIRE_OK(plan_check(&request.plan, &settings, &(PlanFault){&problem}), &problem);

    Pool pool = {0};
    EventPlan kept = plan_copy(&request.plan, &settings, &pool);
    REQUIRE_OK(plan_check(&kept, &settings, &(PlanFault){&problem}), &problem);
    pool_free(&pool);
    message_free(&request);
    buffer_free(&bytes);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    char *text = fuzz_text_file(data, size);
    if (!text)
        return 0;
    EventFile file;
    Problem problem = {0};
    bool good = event_file_parse(&file, text, FUZZ_DATE, &problem);
    free(text);
    if (good)
        check_plan(&file.plan);
    else
        require_sentence(&problem);
    event_file_free(&file);
    return 0;
}
