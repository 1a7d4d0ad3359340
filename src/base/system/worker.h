/* A thread that does one job each time it is woken. */
#ifndef BASE_SYSTEM_WORKER_H
#define BASE_SYSTEM_WORKER_H

#include <stdbool.h>

typedef struct Worker Worker;
typedef void WorkerJob(void *context);

/* NULL if the thread cannot be started. */
Worker *worker_create(WorkerJob *job, void *context);

/* Lets a job in hand finish first. */
void worker_destroy(Worker *worker);

/* Starts the job; the worker must be idle. What the job touches is its own until the worker is
 * seen to be idle again. */
void worker_start(Worker *worker);
bool worker_is_idle(Worker *worker);
void worker_wait(Worker *worker);

/* Does a job on the caller's thread, while no other thread does one this way. */
void worker_run_alone(WorkerJob *job, void *context);

#endif
