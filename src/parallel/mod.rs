//! Uses the whole machine: its widest instructions and all of its cores.

pub(crate) mod bits;
pub(crate) mod budget;
pub(crate) mod cpu;
pub(crate) mod options;
pub(crate) mod threads;
