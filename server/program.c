#include "server/program.h"

#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "base/text.h"
#include "net/local.h"
#include "net/loop.h"
#include "server/gateway.h"
#include "server/io/entrance.h"
#include "server/io/monitor.h"
#include "server/io/parents.h"
#include "server/log.h"
#include "server/restart.h"
#include "server/shared_keys.h"
#include "server/web/web.h"
#include "server/webhook/webhook.h"

enum { DRAIN_POLL_MS = 50 };

typedef struct {
    Config *config;
    const Arguments *arguments;
    uv_loop_t loop;
    Server *server;
    Pump pump;
    Listener listener;
    Entrance entrance;
    Web *web; /* NULL without --http */
    WebConfig web_config;
    Token cookie_secret;
    Date last_backup_at_start;
    Address web_shown;
    Gateway gateway;
    Webhook *webhook;
    char site[sizeof((WebPlay){0}).url]; /* the web's address in links; empty without --http */
    JoinLine join_line, ssh_line;        /* The second is empty without --ssh. */
    Monitor monitor;
    Parents parents;
    uv_signal_t signals[5];
    bool hands_over; /* The rooms are for the next process. */
    uv_timer_t drain;
    Millis drain_ends; /* 0 until SIGTERM */
} Program;

bool program_certificate(const Config *config, bool may_make, Certificate *certificate,
                         Problem *problem) {
    const char *given = config->certificate.text;
    *certificate = (Certificate){0};
    if (*given)
        return certificate_load(certificate, given, config->key.text[0] ? config->key.text : given,
                                problem);
    if (config->serves_parent)
        return true;
    if (config->keeps_nothing)
        return !may_make || certificate_make(certificate, NULL, NULL, problem);
    Path path = shared_keys_path(config, SHARED_CERTIFICATE);
    Path key = shared_keys_path(config, SHARED_KEY);
    if (access(path.text, F_OK) == 0)
        return certificate_load(certificate, path.text, key.text, problem);
    return !may_make || certificate_make(certificate, path.text, key.text, problem);
}

/* The web is on the advertised host too, unless the host gives its whole address. */
static WebPlay describe_web_play(const Program *program, const Address *game) {
    const Config *config = program->config;
    Address web = program->web_shown;
    if (!program->web)
        return (WebPlay){0};
    if (config->advertise.text[0])
        memcpy(web.host, game->host, sizeof web.host);
    WebPlay play = {"", config->web_url.text[0] || config->advertise.text[0], web.port,
                    web_draw_qr};
    if (config->web_url.text[0])
        text_copy(play.url, sizeof play.url, config->web_url.text);
    else
        snprintf(play.url, sizeof play.url, "http://%s/", address_format(&web).text);
    return play;
}

/* The gateway is on the advertised host too, unless the host gives its own address. */
static Address ssh_address_to_share(const Program *program) {
    const Config *config = program->config;
    Address shared = listener_address_to_share(&program->gateway.listener);
    uint16_t port = shared.port;
    Problem unused;
    if (config->advertise.text[0])
        address_parse(config->advertise.text, port, &shared, &unused);
    shared.port = port;
    if (config->advertise_ssh.text[0])
        address_parse(config->advertise_ssh.text, port, &shared, &unused);
    return shared;
}

static void publish_ssh_line(Program *program) {
    Config *config = program->config;
    Address shared = ssh_address_to_share(program);
    SshInfo *ssh = &config->core.ssh;
    *ssh = (SshInfo){"", shared.port, config->advertise.text[0] || config->advertise_ssh.text[0]};
    text_copy(ssh->host, sizeof ssh->host, shared.host);
    program->ssh_line = ssh_line(&shared, "", "");
    printf("play in any terminal with: %s\n", program->ssh_line.text);
    printf("the ssh host key is %s\n", program->gateway.fingerprint);
}

/* Prints the line that friends paste to join, and gives the core its parts for clients' lines. */
static void publish_join_line(Program *program) {
    Config *config = program->config;
    const Certificate *certificate = &program->pump.policy.certificate;
    Address shared = listener_address_to_share(&program->listener);
    Problem problem;
    if (config->advertise.text[0])
        address_parse(config->advertise.text, shared.port, &shared, &problem);
    /* An authority's certificate gets a new fingerprint each time that it is renewed. */
    if (certificate_is_self_signed(certificate))
        shared.fingerprint = certificate->fingerprint;
    program->join_line = join_line("join", &shared, "");
    puts(program->join_line.text);

    WebPlay web = describe_web_play(program, &shared);
    memcpy(program->site, web.url, sizeof program->site);
    config->core.web_play = config->web_play ? web : (WebPlay){0};
    if (config->core.web_play.url[0])
        printf("play in a browser at %s#/play\n", config->core.web_play.url);
    if (config->ssh.text[0])
        publish_ssh_line(program);

    JoinInfo *join = &config->core.join;
    *join =
        (JoinInfo){.is_advertised = config->advertise.text[0], .fingerprint = shared.fingerprint};
    text_copy(join->address, sizeof join->address, address_format(&shared).text);
    server_reconfigure(program->server, &config->core);
    if (!certificate_check_dates(certificate, &problem))
        log_printf(LOG_WARN, "%s", problem.text);
}

static void restart_afresh(void *owner);

/* The data directory is locked, so no other live process has the same identity. */
static void describe_to_cluster(Program *program) {
    Config *config = program->config;
    ClusterConfig *cluster = &config->core.cluster;
    Address own = listener_address_to_share(&program->listener);
    const char *given =
        config->server_address.text[0] ? config->server_address.text : config->advertise.text;
    Problem unused;
    if (*given)
        address_parse(given, own.port, &own, &unused);
    *cluster = (ClusterConfig){.fingerprint = program->pump.policy.certificate.fingerprint,
                               .version = MAZERACE_VERSION,
                               .dial = pump_dial,
                               .pump = &program->pump,
                               .on_lease_lost = restart_afresh,
                               .owner = program};
    text_copy(cluster->address, sizeof cluster->address, address_format(&own).text);
    cluster->identity = data_directory_identity(config->data_directory.text);
    server_reconfigure(program->server, &config->core);
}

static void announce(Program *program) {
    AddressText bound = address_format(&program->listener.bound);
    printf(LISTENING_ON "%s\n", bound.text);
    if (program->web)
        printf("web on http://%s\n", address_format(&program->web_shown).text);
    if (program->config->ssh.text[0])
        printf("ssh on %s\n", address_format(&program->gateway.listener.bound).text);
    publish_join_line(program);
    if (program->listener.reach == REACH_THIS_MACHINE)
        puts("Only this machine can join. To let others in, start the server with --public.");
    fflush(stdout);
    log_printf(LOG_INFO, "mazerace-server %s is listening on %s", MAZERACE_VERSION, bound.text);
}

static void apply_limits(Program *program) {
    Config *config = program->config;
    uint32_t wanted = config->core.limits.max_connections;
    uint32_t wanted_for_web = config->http.text[0] ? config->max_web_connections : 0;
    DescriptorBudget budget = listener_share_descriptors(wanted, wanted_for_web);
    ConnectionRoom room = budget.game;
    if (!config->serves_parent)
        log_set_level((LogLevel)config->log_level);
    if (room.connections < wanted)
        log_printf(LOG_INFO, "the limit on open files leaves room for %u connections, not %u",
                   room.connections, wanted);
    if (budget.web.connections < wanted_for_web)
        log_printf(LOG_INFO, "the limit on open files leaves room for %u web connections, not %u",
                   budget.web.connections, wanted_for_web);
    config->core.limits.max_connections = room.connections;
    program->pump.policy.most_lingering = room.lingering;
    program->pump.policy.output.most_for_one = config->max_output;
    program->pump.policy.output.most_for_all = config->max_total_output;
    program->web_config = (WebConfig){
        .max_connections = budget.web.connections,
        .most_lingering = budget.web.lingering,
        .max_output = config->max_output,
        .max_total_output = config->max_total_output,
        .limits = config->core.limits,
        .keeps_records = !config->keeps_nothing,
        .allows_play = config->web_play,
        .trusted_proxies = config->trusted_proxies.text,
        .public_url = config->web_url.text,
        .password = config->core.password,
        .last_backup_at_start = program->last_backup_at_start,
        .secret = program->cookie_secret,
        .version = MAZERACE_VERSION,
        .join_line = program->join_line.text,
        .ssh_line = program->ssh_line.text,
    };
    web_reconfigure(program->web, &program->web_config);
}

/* Connections keep the certificate that they began with. */
static void replace_certificate(Certificate *running, const Certificate *fresh) {
    if (strcmp(running->fingerprint.text, fresh->fingerprint.text) != 0)
        log_printf(LOG_INFO, "the certificate is now %s", fresh->fingerprint.text);
    certificate_free(running);
    *running = *fresh;
}

/* Nothing changes unless all of it is good. */
static void reload(Program *program) {
    Config fresh;
    Certificate certificate = {0};
    Problem problem;
    Buffer fixed = {0};
    bool good = config_read(&fresh, program->arguments, &problem) == CONFIG_GOOD;
    if (good)
        config_keep_fixed(&fresh, program->config, &fixed);
    /* A certificate that is only in memory stays, since players have pinned it. */
    bool may_make = !fresh.keeps_nothing || program->config->certificate.text[0];
    if (good && program_certificate(&fresh, may_make, &certificate, &problem)) {
        *program->config = fresh;
        apply_limits(program);

        if (certificate.context)
            replace_certificate(&program->pump.policy.certificate, &certificate);
        program->config->core.cluster.fingerprint = program->pump.policy.certificate.fingerprint;
        publish_join_line(program);
        fflush(stdout);
        if (fixed.length > 0)
            log_printf(LOG_WARN, "only a restart can change: %s", buffer_text(&fixed));
        log_printf(LOG_INFO, "the settings were reloaded");
    } else {
        log_printf(LOG_ERROR, "the old settings stay, as the new ones are bad: %s", problem.text);
    }
    buffer_free(&fixed);
}

static void stop(void *owner) {
    Program *program = owner;
    size_t games = server_games_being_played(program->server);
    if (program->hands_over && games > 0)
        log_printf(LOG_INFO, "the rooms are handed over; games under way: %zu", games);
    else if (games > 0)
        log_printf(LOG_WARN, "games cut short by the stop: %zu", games);
    loop_close_handle(&program->listener.tcp);
    entrance_close(&program->entrance);
    loop_close_handle(&program->drain);
    parents_close(&program->parents);
    monitor_stop(&program->monitor);
    for (size_t i = 0; i < COUNT_OF(program->signals); i++)
        loop_close_handle(&program->signals[i]);
    /* The last commits must not be cut short by someone who asks again. */
    restart_defer_stops();
    signal(SIGHUP, SIG_IGN);
    signal(SIGUSR2, SIG_IGN);
    pump_stop(&program->pump, program->hands_over);
    web_stop(program->web);
    gateway_stop(&program->gateway);
}

static void stop_afresh(uv_timer_t *timer) {
    Program *program = timer->data;
    program->hands_over = true;
    program->config->restarts = !program->drain_ends;
    stop(program);
}

/* The core calls this, so the stop must wait for the next turn of the loop. If a signal's stop
 * comes first, it closes the timer, and the server does not start again. */
static void restart_afresh(void *owner) {
    Program *program = owner;
    uv_timer_start(&program->drain, stop_afresh, 0, 0);
}

static void check_drain(uv_timer_t *timer) {
    Program *program = timer->data;
    pump_tick(&program->pump);
    if (server_is_drained(program->server) || loop_now() >= program->drain_ends)
        stop(program);
}

/* The listener stays open meanwhile, so that a racer whose connection drops can resume. */
static void drain(Program *program) {
    uint32_t wait_s = program->config->shutdown_wait_s;
    log_printf(LOG_INFO, "stopping; games being played, which have up to %u s: %zu", wait_s,
               server_games_being_played(program->server));
    program->drain_ends = loop_now() + (Millis)wait_s * 1000;
    pump_tick(&program->pump);
    server_drain(program->server, wait_s, loop_now());
    uv_timer_start(&program->drain, check_drain, DRAIN_POLL_MS, DRAIN_POLL_MS);
    check_drain(&program->drain);
}

static bool may_restart(const Program *program, Problem *problem) {
    if (program->drain_ends)
        return problem_set(problem, "it is stopping");
    if (!program->config->core.keeps_rooms)
        return problem_set(problem, "it keeps no records, so it has nowhere to put its rooms");
    if (server_cannot_save_rooms(program->server))
        return problem_set(problem, "its rooms would be lost, as the store is failing");
    return restart_check_program(problem);
}

/* If the next process would not start, or would lack the rooms, this one goes on. */
static void restart(Program *program) {
    Config fresh;
    Problem problem;
    Certificate certificate = {0};
    if (!may_restart(program, &problem) ||
        config_read(&fresh, program->arguments, &problem) != CONFIG_GOOD ||
        !program_certificate(&fresh, false, &certificate, &problem)) {
        log_printf(LOG_ERROR, "the server does not restart: %s", problem.text);
        return;
    }
    certificate_free(&certificate);
    program->hands_over = program->config->restarts = true;
    stop(program);
}

static void on_signal(uv_signal_t *handle, int number) {
    Program *program = handle->data;
    bool is_stop = number == SIGTERM || number == SIGINT;
    program->hands_over =
        (number == SIGUSR1 && program->config->core.keeps_rooms) ||
        (is_stop && !program->drain_ends && server_has_successor(program->server));
    if (number == SIGHUP)
        reload(program);
    else if (number == SIGUSR2)
        restart(program);
    else if (number != SIGINT && !program->hands_over && !program->drain_ends)
        drain(program);
    else
        stop(program);
}

static void watch_signals(Program *program) {
    static const int NUMBERS[] = {SIGINT, SIGTERM, SIGHUP, SIGUSR1, SIGUSR2};
    uv_timer_init(&program->loop, &program->drain);
    program->drain.data = program;
    for (size_t i = 0; i < COUNT_OF(NUMBERS); i++) {
        uv_signal_init(&program->loop, &program->signals[i]);
        program->signals[i].data = program;
        uv_signal_start(&program->signals[i], on_signal, NUMBERS[i]);
    }
}

static void post_news(void *owner, const News *news) {
    const Program *program = owner;
    const Config *config = program->config;
    WebhookTarget target = {config->webhook.text, program->site, config->webhook_timeout_s};
    if (target.url[0])
        webhook_post(program->webhook, &target, news);
}

/* The host key is kept even with --no-records, as ssh refuses a server whose key has changed. */
static bool open_gateway(Program *program, Problem *problem) {
    const Config *config = program->config;
    Gateway *gateway = &program->gateway;
    if (!gateway_listen(gateway, &program->loop, &config->ssh_address, problem) ||
        !files_make_directory(config->data_directory.text, problem))
        return false;
    gateway->settings = (GatewaySettings){config->ssh_limits, ssh_address_to_share(program)};
    text_copy(gateway->settings.host_key_path, sizeof gateway->settings.host_key_path,
              shared_keys_path(config, SHARED_HOST_KEY).text);
    text_copy(gateway->settings.trusted_proxies, sizeof gateway->settings.trusted_proxies,
              config->trusted_proxies.text);
    return gateway_start(gateway, &program->pump, problem);
}

static bool open_listeners(Program *program, Problem *problem) {
    const Config *config = program->config;
    program->entrance = (Entrance){&program->pump, config->trusted_proxies.text, log_line};
    entrance_open(&program->entrance, &program->loop);
    program->listener = (Listener){"--listen", "use --public", entrance_accept, &program->entrance};
    return listener_open(&program->listener, &program->loop, &config->address, problem) &&
           (!config->http.text[0] ||
            web_open(&program->web, &program->pump, &config->web_address, &program->web_config,
                     &program->web_shown, problem)) &&
           (!config->ssh.text[0] || open_gateway(program, problem));
}

bool program_serve(Config *config, const Arguments *arguments, const DataDirectory *directory,
                   Store *store, Problem *problem) {
    Program program = {config, arguments, .parents = {stop, &program}};
    if (!program_certificate(config, true, &program.pump.policy.certificate, problem))
        return false;
    program.last_backup_at_start = store ? store_last_backup(store) : 0;
    program.cookie_secret = store ? store_records(store)->secret : token_secret();
    apply_limits(&program);
    program.webhook = webhook_new(log_line);
    config->core.log = log_line;
    config->core.on_news = post_news;
    config->core.news_owner = &program;
    config->core.records = store ? store_records(store) : NULL;
    config->core.is_clustered = store && store_is_shared(store);
    program.server = server_new(&config->core, token_secret().text);
    loop_open(&program.loop);
    pump_start(&program.pump, &program.loop, program.server, store);
    watch_signals(&program);

    bool started =
        server_check_loaded(program.server, problem) && open_listeners(&program, problem);
    if (started) {
        describe_to_cluster(&program);
        server_join_cluster(program.server);
    }
    pump_start_store(&program.pump);
    started = started && server_check_loaded(program.server, problem) &&
              (!config->serves_parent ||
               parents_follow(&program.parents, &program.loop, directory->path, problem));
    if (started) {
        data_directory_publish(directory, &program.listener.bound);
        announce(&program);
        if (!config->serves_parent)
            monitor_start(&program.monitor, &program.loop, program.server, directory);
    } else {
        program.hands_over = config->core.keeps_rooms; /* The next start may succeed. */
        stop(&program);
    }

    loop_run_to_end(&program.loop);
    if (program.hands_over && server_cannot_save_rooms(program.server))
        log_printf(LOG_ERROR, "the rooms were not saved, so the next start has older ones or none");
    if (config->restarts)
        restart_keep_ports(program.listener.bound.port, program.web_shown.port,
                           program.gateway.listener.bound.port);
    web_free(program.web);
    pump_free(&program.pump);
    bool succeeded = started && server_check_saved(program.server, problem);
    server_free(program.server);
    webhook_free(program.webhook);
    if (started)
        log_printf(LOG_INFO, "stopped");
    return succeeded;
}
