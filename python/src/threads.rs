//! Where a run plays. Either way it has no GIL, Python bots answer on the caller's thread, and no other thread touches
//! the interpreter.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError, SyncSender};
use std::sync::{Arc, OnceLock};
use std::thread;
use std::time::Duration;

use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;

/// How long Ctrl-C may go unnoticed.
const TICK: Duration = Duration::from_millis(20);

/// Gets the move of the first or second bot for a message of the protocol, unless the run is ending.
pub type Ask = Arc<dyn Fn(usize, String) -> Option<String> + Send + Sync>;

/// Work that asks for moves, and ends early once the flag is set.
pub trait Run: FnOnce(&Ask, &AtomicBool) -> PyResult<String> + Send + 'static {}

impl<F: FnOnce(&Ask, &AtomicBool) -> PyResult<String> + Send + 'static> Run for F {}

/// Plays on the caller's thread, which saves waking two threads at every move. Python notices Ctrl-C within the bot.
pub fn here(answer: Bound<'_, PyAny>, run: impl Run) -> PyResult<String> {
    let (py, answer) = (answer.py(), answer.unbind());
    let (stop, raised) = (Arc::new(AtomicBool::new(false)), Arc::new(OnceLock::<PyErr>::new()));
    let ask: Ask = Arc::new({
        let (stop, raised) = (stop.clone(), raised.clone());
        move |bot, message| {
            let call = || Python::attach(|py| answer.call1(py, (bot, message))?.extract::<String>(py));
            let mv = raised.get().is_none().then(call)?.map_err(|error| raised.set(error)).ok();
            stop.store(mv.is_none(), Relaxed);
            mv
        }
    });
    let result = py.detach(|| run(&ask, &stop));
    raised.get().map_or(result, |error| Err(error.clone_ref(py)))
}

enum Message {
    Question { bot: usize, message: String, reply: SyncSender<String> },
    Done(PyResult<String>),
}

/// Stops the run however the caller leaves. Nobody waits for its threads, so a slow bot cannot hold Ctrl-C up.
struct StopOnDrop(Arc<AtomicBool>);

impl Drop for StopOnDrop {
    fn drop(&mut self) {
        self.0.store(true, Relaxed);
    }
}

/// Plays on other threads, while the caller's answers their questions and watches for Ctrl-C.
pub fn apart(answer: Bound<'_, PyAny>, run: impl Run) -> PyResult<String> {
    let (py, stop) = (answer.py(), Arc::new(AtomicBool::new(false)));
    let _stop = StopOnDrop(stop.clone());
    let (caller, mut inbox) = mpsc::channel();
    let done = caller.clone();
    let ask: Ask = Arc::new(move |bot, message| {
        let (reply, mv) = mpsc::sync_channel(1);
        caller.send(Message::Question { bot, message, reply }).ok()?;
        mv.recv().ok()
    });
    thread::Builder::new().spawn(move || _ = done.send(Message::Done(run(&ask, &stop))))?;
    loop {
        py.check_signals()?;
        let inbox = &mut inbox;
        match py.detach(move || inbox.recv_timeout(TICK)) {
            Ok(Message::Question { bot, message, reply }) => _ = reply.send(answer.call1((bot, message))?.extract()?),
            Ok(Message::Done(result)) => return result,
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => return Err(PyRuntimeError::new_err("the simulation panicked")),
        }
    }
}
