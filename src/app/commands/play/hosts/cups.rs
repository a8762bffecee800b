//! Deals the tiny game that is the template for a new one. It exists only in tests.

use anyhow::Result;

use super::Hosted;
use crate::app::session::Session;
use crate::games::cups::{Cups, Settings};

impl Hosted for Cups {
    fn draw(session: &mut Session, _: &Settings) -> Result<Self> {
        Ok(Cups::draw(&mut session.dealer.dice))
    }

    fn choose(_: &mut Session, _: &Settings, secret: &str) -> Result<Self> {
        Ok(Cups::with_secret(secret)?)
    }

    fn secret_rules(_: &Settings) -> Result<String> {
        Ok(Cups::secret_rules())
    }
}
