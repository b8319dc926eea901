//! Sharing a stream of jobs among the threads of one machine.

use crate::Result;

/// Does the tasks until one is an error or `work` fails.
#[cfg(not(feature = "parallel"))]
pub(super) fn for_each<T>(
    mut tasks: impl Iterator<Item = Result<T>>,
    _threads: usize,
    work: &(dyn Fn(T) -> Result<()> + Sync),
) -> Result<()> {
    tasks.try_for_each(|task| work(task?))
}

/// Does the tasks until one is an error or `work` fails.
///
/// The calling thread only reads, as readers are seldom `Send`. The workers have a pool to
/// themselves, since the caller may be the only thread of the current one.
#[cfg(feature = "parallel")]
pub(super) fn for_each<T: Send>(
    mut tasks: impl Iterator<Item = Result<T>>,
    threads: usize,
    work: &(dyn Fn(T) -> Result<()> + Sync),
) -> Result<()> {
    use std::sync::{Mutex, OnceLock, mpsc};

    /// That of a main thread, so that a job which runs there also runs here.
    const STACK_BYTES: usize = 8 << 20;
    const QUEUED_PER_THREAD: usize = 16;

    let builder = rayon::ThreadPoolBuilder::new().num_threads(threads).stack_size(STACK_BYTES);
    let Some(Ok(pool)) = (threads > 1).then(|| builder.build()) else {
        return tasks.try_for_each(|task| work(task?));
    };
    let (sender, queue) = mpsc::sync_channel(QUEUED_PER_THREAD * threads);
    let (queue, failure) = (Mutex::new(queue), OnceLock::new());
    let next = || queue.lock().ok()?.recv().ok();
    let reading = pool.in_place_scope(|scope| {
        scope.spawn_broadcast(|_, _| {
            // After a failure the queue is still emptied, or the reader could wait for ever.
            for task in std::iter::from_fn(next).filter(|_| failure.get().is_none()) {
                work(task).unwrap_or_else(|error| drop(failure.set(error)));
            }
        });
        let sender = sender;
        while let Some(task) = failure.get().is_none().then(|| tasks.next()).flatten() {
            sender.send(task?).ok();
        }
        Ok(())
    });
    failure.into_inner().map_or(reading, Err)
}
