//! Two ways to play a job. In both it has no GIL, and Python bots answer on the caller's thread.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::sync::{Arc, Mutex, OnceLock};
use std::thread;
use std::time::Duration;

use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use pyo3::types::PyString;

use crate::boundary::{from_json, unshared};
use crate::job::Job;
use crate::question::{Answer, Ask, Question};

/// How long Ctrl-C may go unnoticed.
pub const TICK: Duration = Duration::from_millis(20);

/// Plays on the caller's thread, which saves waking two threads at every move. `answerers[bot](question)` gives the
/// moves of the Python bots, and it is there that Python notices Ctrl-C.
///
/// It is only for the main thread: at exit Python may end any other by unwinding, which aborts if it meets a frame of Rust.
#[pyfunction]
pub fn run_here(py: Python<'_>, job: &str, answerers: Py<PyAny>) -> PyResult<String> {
    let job: Job = from_json(job)?;
    let stop = Arc::new(AtomicBool::new(false));
    let raised = Arc::new(OnceLock::<PyErr>::new());
    let ask: Ask = Arc::new({
        let stop = stop.clone();
        let raised = raised.clone();
        move |bot, question| {
            let call = || {
                Python::attach(|py| {
                    let answer = answerers.bind(py).get_item(bot)?.call1((question.to_python(py)?,))?;
                    question.answered(&answer)
                })
            };
            let mv = raised.get().is_none().then(call)?.map_err(|error| raised.set(error)).ok();
            stop.store(mv.is_none(), Relaxed);
            mv
        }
    });
    let result = py.detach(|| job.run(&ask, &stop));
    raised.get().map_or(result, |error| Err(error.clone_ref(py)))
}

enum Message {
    Question { bot: usize, question: Question, reply: SyncSender<Answer> },
    Done(PyResult<String>),
}

/// A job that plays on other threads, none of which touches the interpreter.
#[pyclass(module = "mazzo._core")]
pub struct Run {
    inbox: Mutex<Receiver<Message>>,
    /// The latest question, and where its answer goes.
    asked: Option<(Question, SyncSender<Answer>)>,
    stop: Arc<AtomicBool>,
}

#[pymethods]
impl Run {
    #[new]
    fn new(job: &str) -> PyResult<Run> {
        let job: Job = from_json(job)?;
        let stop = Arc::new(AtomicBool::new(false));
        let (caller, inbox) = mpsc::channel();
        let done = caller.clone();
        let run = Run { inbox: Mutex::new(inbox), asked: None, stop: stop.clone() };
        let ask: Ask = Arc::new(move |bot, question| {
            let (reply, mv) = mpsc::sync_channel(1);
            caller.send(Message::Question { bot, question, reply }).ok()?;
            mv.recv().ok()
        });
        thread::Builder::new().spawn(move || _ = done.send(Message::Done(job.run(&ask, &stop))))?;
        Ok(run)
    }

    /// The next question for the first or second bot, or at the end the summary, for nobody.
    fn wait<'py>(&mut self, py: Python<'py>) -> PyResult<(Option<usize>, Bound<'py, PyAny>)> {
        loop {
            py.check_signals()?;
            let inbox = unshared(&mut self.inbox);
            match py.detach(move || inbox.recv_timeout(TICK)) {
                Ok(Message::Question { bot, question, reply }) => {
                    return Ok((Some(bot), self.asked.insert((question, reply)).0.to_python(py)?));
                }
                Ok(Message::Done(summary)) => return Ok((None, PyString::new(py, &summary?).into_any())),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => return Err(PyRuntimeError::new_err("the simulation panicked")),
            }
        }
    }

    fn answer(&mut self, answer: &Bound<'_, PyAny>) -> PyResult<()> {
        let Some((question, reply)) = self.asked.take() else { return Ok(()) };
        // The run must know that it is ending before it misses the answer.
        let answer = question.answered(answer).inspect_err(|_| self.stop.store(true, Relaxed))?;
        let _ = reply.send(answer);
        Ok(())
    }

    /// Lets the threads wind down. A slow bot could hold Ctrl-C up, so they are waited for only if they hold files.
    fn close(&mut self, py: Python<'_>, wait: bool) {
        self.stop.store(true, Relaxed);
        let inbox = std::mem::replace(unshared(&mut self.inbox), mpsc::channel().1);
        self.asked = None;
        if wait {
            py.detach(move || inbox.iter().any(|message| matches!(message, Message::Done(_))));
        }
    }
}
