#include "base/system/worker.h"

#include <pthread.h>
#include <stdlib.h>

struct Worker {
    WorkerJob *job;
    void *context;
    pthread_t thread;
    pthread_mutex_t lock;
    pthread_cond_t changed;
    bool busy;
    bool quitting;
};

static void set_flag(Worker *worker, bool *flag, bool value) {
    pthread_mutex_lock(&worker->lock);
    *flag = value;
    pthread_cond_broadcast(&worker->changed);
    pthread_mutex_unlock(&worker->lock);
}

static bool wait_for_job(Worker *worker) {
    pthread_mutex_lock(&worker->lock);
    while (!worker->busy && !worker->quitting) {
        pthread_cond_wait(&worker->changed, &worker->lock);
    }
    const bool has_job = worker->busy;
    pthread_mutex_unlock(&worker->lock);
    return has_job;
}

static void *serve(void *argument) {
    Worker *worker = argument;
    while (wait_for_job(worker)) {
        worker->job(worker->context);
        set_flag(worker, &worker->busy, false);
    }
    return NULL;
}

Worker *worker_create(WorkerJob *job, void *context) {
    Worker *worker = malloc(sizeof *worker);
    if (!worker) {
        return NULL;
    }
    *worker = (Worker){.job = job,
                       .context = context,
                       .lock = PTHREAD_MUTEX_INITIALIZER,
                       .changed = PTHREAD_COND_INITIALIZER};
    if (pthread_create(&worker->thread, NULL, serve, worker) != 0) {
        free(worker);
        return NULL;
    }
    return worker;
}

void worker_destroy(Worker *worker) {
    if (!worker) {
        return;
    }
    set_flag(worker, &worker->quitting, true);
    pthread_join(worker->thread, NULL);
    pthread_cond_destroy(&worker->changed);
    pthread_mutex_destroy(&worker->lock);
    free(worker);
}

void worker_start(Worker *worker) {
    set_flag(worker, &worker->busy, true);
}

bool worker_is_idle(Worker *worker) {
    pthread_mutex_lock(&worker->lock);
    const bool idle = !worker->busy;
    pthread_mutex_unlock(&worker->lock);
    return idle;
}

void worker_wait(Worker *worker) {
    pthread_mutex_lock(&worker->lock);
    while (worker->busy) {
        pthread_cond_wait(&worker->changed, &worker->lock);
    }
    pthread_mutex_unlock(&worker->lock);
}

void worker_run_alone(WorkerJob *job, void *context) {
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    pthread_mutex_lock(&lock);
    job(context);
    pthread_mutex_unlock(&lock);
}
