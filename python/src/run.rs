//! Two ways to play a job. In both it has no GIL, and Python bots answer on the caller's thread.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::sync::{Arc, Mutex, OnceLock};
use std::thread;
use std::time::Duration;

use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;

use crate::job::{Ask, Job};
use crate::{from_json, unshared};

/// How long Ctrl-C may go unnoticed.
const TICK: Duration = Duration::from_millis(20);

/// Plays on the caller's thread, which saves waking two threads at every move. `answer(bot, message)` gives the moves of
/// the Python bots, and it is there that Python notices Ctrl-C.
///
/// It is only for the main thread: at exit Python may end any other by unwinding, which aborts if it meets a frame of Rust.
#[pyfunction]
pub fn run_here(py: Python<'_>, job: &str, answer: Py<PyAny>) -> PyResult<String> {
    let job: Job = from_json(job)?;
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
    let result = py.detach(|| job.run(&ask, &stop));
    raised.get().map_or(result, |error| Err(error.clone_ref(py)))
}

enum Message {
    Question { bot: usize, message: String, reply: SyncSender<String> },
    Done(PyResult<String>),
}

/// A job that plays on other threads, none of which touches the interpreter.
#[pyclass(module = "mazzo._core")]
pub struct Run {
    inbox: Mutex<Receiver<Message>>,
    /// Where the answer to the latest question goes.
    reply: Option<SyncSender<String>>,
    stop: Arc<AtomicBool>,
}

#[pymethods]
impl Run {
    #[new]
    fn new(job: &str) -> PyResult<Run> {
        let (job, stop): (Job, _) = (from_json(job)?, Arc::new(AtomicBool::new(false)));
        let (caller, inbox) = mpsc::channel();
        let (done, run) = (caller.clone(), Run { inbox: Mutex::new(inbox), reply: None, stop: stop.clone() });
        let ask: Ask = Arc::new(move |bot, message| {
            let (reply, mv) = mpsc::sync_channel(1);
            caller.send(Message::Question { bot, message, reply }).ok()?;
            mv.recv().ok()
        });
        thread::Builder::new().spawn(move || _ = done.send(Message::Done(job.run(&ask, &stop))))?;
        Ok(run)
    }

    /// The next message for the first or second bot, or at the end the summary, for nobody.
    fn wait(&mut self, py: Python<'_>) -> PyResult<(Option<usize>, String)> {
        loop {
            py.check_signals()?;
            let inbox = unshared(&mut self.inbox);
            match py.detach(move || inbox.recv_timeout(TICK)) {
                Ok(Message::Question { bot, message, reply }) => {
                    self.reply = Some(reply);
                    return Ok((Some(bot), message));
                }
                Ok(Message::Done(summary)) => return Ok((None, summary?)),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => return Err(PyRuntimeError::new_err("the simulation panicked")),
            }
        }
    }

    fn answer(&mut self, r#move: String) {
        let _ = self.reply.take().map(|reply| reply.send(r#move));
    }

    /// Lets the threads wind down. Nobody waits for them, so a slow bot cannot hold Ctrl-C up.
    fn close(&mut self) {
        self.stop.store(true, Relaxed);
        (self.inbox, self.reply) = (Mutex::new(mpsc::channel().1), None);
    }
}
