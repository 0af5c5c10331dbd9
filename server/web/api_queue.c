#include "server/web/api_queue.h"

#include "base/memory.h"
#include "net/loop.h"

enum { MOST_ACTIVE = 16, MOST_ACTIVE_HEAVY = 2, CONNECTIONS_PER_WAITING = 2 };

static const HttpRefusal BUSY = {503, "server_busy", "the server is busy: try again in a moment"};
static const HttpRefusal STOPPING = {503, "shutdown", "the server is shutting down"};

typedef struct ApiJob {
    uv_work_t work;
    ApiQueue *queue;
    ApiLane *lane;
    HttpConnection *connection; /* NULL once it has been answered */
    ApiCall *call;
    TAILQ_ENTRY(ApiJob) entry;
    SlotId link;     /* to the core */
    Buffer received; /* from the core */
    bool is_link_closed;
    bool is_step_posted;
} ApiJob;

static void step(void *owner);

static void post_step(ApiJob *job) {
    if (!job->is_step_posted)
        task_queue_post(job->queue->tasks, step, job);
    job->is_step_posted = true;
}

static void refuse(ApiJob *job, const HttpRefusal *refusal) {
    http_refuse(job->connection, refusal);
    job->connection = NULL;
}

static void job_free(ApiJob *job) {
    api_call_free(job->call);
    buffer_free(&job->received);
    free(job);
}

static void stop_waiting(ApiJob *job) {
    TAILQ_REMOVE(&job->lane->waiting, job, entry);
    job->lane->waiting_count--;
}

static void on_waiting_timeout(void *job) {
    stop_waiting(job);
    refuse(job, &BUSY);
    job_free(job);
}

/* The job stays active until the core replies. Otherwise queries could pile up in the store. */
static void on_active_timeout(void *job) {
    refuse(job, &BUSY);
}

/* Once the server is stopping, all jobs become active, and their first step refuses them. */
static void activate_waiting(ApiQueue *queue) {
    ApiLane *light = &queue->light, *heavy = &queue->heavy;
    while (queue->is_stopping || light->active_count + heavy->active_count < MOST_ACTIVE) {
        bool takes_heavy = queue->is_stopping || heavy->active_count < MOST_ACTIVE_HEAVY;
        ApiJob *job = TAILQ_FIRST(takes_heavy && heavy->waiting_count > 0 ? &heavy->waiting
                                                                          : &light->waiting);
        if (!job)
            return;
        stop_waiting(job);
        job->lane->active_count++;
        http_set_timeout(job->connection, web_response_timeout_ms(queue->config), on_active_timeout,
                         job);
        post_step(job);
    }
}

static void on_core_output(void *owner, const uint8_t *bytes, size_t length, bool last) {
    ApiJob *job = owner;
    buffer_append(&job->received, bytes, length);
    job->is_link_closed = last;
    post_step(job);
}

static void send_query(ApiJob *job) {
    Pump *pump = job->queue->pump;
    if (!job->link)
        job->link = pump_open_web_spectator(pump, &http_visitor(job->connection)->address,
                                            on_core_output, job);
    Buffer query = {0};
    api_call_take_query(job->call, &query);
    pump_feed_web_spectator(pump, job->link, &query);
    buffer_free(&query);
}

static void do_work(uv_work_t *work) {
    worker_lower_priority();
    api_call_work(((ApiJob *)work)->call);
}

static void after_work(uv_work_t *work, int status) {
    (void)status;
    ApiJob *job = (ApiJob *)work, *next = TAILQ_NEXT(job, entry);
    TAILQ_REMOVE(&job->lane->for_worker, job, entry);
    post_step(job);
    if (next)
        uv_queue_work(work->loop, &next->work, do_work, after_work);
}

/* The link is closed first, so that nothing can post a step while another thread has the call. */
static void queue_work(ApiJob *job) {
    pump_close_web_spectator(job->queue->pump, job->link);
    if (TAILQ_EMPTY(&job->lane->for_worker))
        uv_queue_work(job->queue->tasks->wakeup.loop, &job->work, do_work, after_work);
    TAILQ_INSERT_TAIL(&job->lane->for_worker, job, entry);
}

/* Does the next thing that an active job needs, and frees the job once it is answered. */
static void step(void *owner) {
    ApiJob *job = owner;
    ApiQueue *queue = job->queue;
    job->is_step_posted = false;
    if (job->received.length > 0 && api_call_state(job->call) == API_CALL_AWAITS_REPLY)
        api_call_receive(job->call, job->received.bytes, job->received.length);
    buffer_free(&job->received);

    ApiCallState state = api_call_state(job->call);
    bool may_go_on = job->connection && !queue->is_stopping;
    if (state == API_CALL_AWAITS_REPLY && !job->is_link_closed)
        return;
    if (may_go_on && state == API_CALL_HAS_QUERY && !job->is_link_closed) {
        send_query(job);
        return;
    }
    if (may_go_on && state == API_CALL_NEEDS_WORK) {
        queue_work(job);
        return;
    }
    if (job->connection && state == API_CALL_DONE)
        http_respond(job->connection, api_call_take_response(job->call));
    else if (job->connection)
        refuse(job, queue->is_stopping ? &STOPPING : &BUSY);
    pump_close_web_spectator(queue->pump, job->link);
    job->lane->active_count--;
    job_free(job);
    activate_waiting(queue);
}

void api_queue_add(ApiQueue *queue, HttpConnection *connection, Request request) {
    const WebConfig *config = queue->config;
    request.version = config->version;
    request.join_line = config->join_line;
    request.ssh_line = config->ssh_line[0] ? config->ssh_line : NULL;
    request.keeps_records = config->keeps_records;
    request.allows_play = config->allows_play;
    request.date = (Date)(loop_date_ms() / 1000);
    ApiCall *call = api_call_new(&request);
    ApiLane *lane = api_call_is_heavy(call) ? &queue->heavy : &queue->light;
    if (api_call_state(call) == API_CALL_DONE) {
        http_respond(connection, api_call_take_response(call));
        api_call_free(call);
    } else if (lane->waiting_count >=
               max_u32(config->max_connections / CONNECTIONS_PER_WAITING, 1)) {
        http_refuse(connection, &BUSY);
        api_call_free(call);
    } else {
        ApiJob *job = MEM_NEW(ApiJob);
        *job = (ApiJob){.queue = queue, .lane = lane, .connection = connection, .call = call};
        TAILQ_INSERT_TAIL(&lane->waiting, job, entry);
        lane->waiting_count++;
        http_set_timeout(connection, web_request_timeout_ms(config), on_waiting_timeout, job);
        activate_waiting(queue);
    }
}

void api_queue_init(ApiQueue *queue, const WebConfig *config, Pump *pump, TaskQueue *tasks) {
    *queue = (ApiQueue){config, pump, tasks};
    TAILQ_INIT(&queue->light.waiting);
    TAILQ_INIT(&queue->light.for_worker);
    TAILQ_INIT(&queue->heavy.waiting);
    TAILQ_INIT(&queue->heavy.for_worker);
}

bool api_queue_drain(ApiQueue *queue) {
    queue->is_stopping = true;
    activate_waiting(queue);
    return queue->light.active_count + queue->heavy.active_count == 0;
}
