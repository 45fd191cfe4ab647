//! The claims of a proof that the checker has accepted as a whole.

use std::collections::{BTreeMap, BTreeSet};
use std::io::Read;

use wintable_base::{Player, Progression};
use wintable_check::{Claim, col};
use wintable_graph::{Graph, Strip};

/// A strip's width, whether it is a ring, and its edges of each kind.
type Description = (usize, bool, [BTreeSet<String>; 5]);

/// The order in which the edges were typed does not matter.
fn described(width: usize, is_ring: bool, spelling: [String; 5]) -> Description {
    (width, is_ring, spelling.map(|edges| edges.split(',').map(str::to_owned).collect()))
}

fn description(strip: &Strip) -> Description {
    described(strip.width(), strip.is_ring(), strip.spelling())
}

/// Who wins empty graphs, with P1 to move. Other claims bear on no theorem.
#[derive(Debug, Default)]
pub struct Verified {
    strips: BTreeMap<Description, Vec<(Progression, Player)>>,
    /// By graph6.
    graphs: BTreeMap<String, Player>,
}

impl Verified {
    /// Checks a whole file. An error gives the byte and the cause.
    pub fn of_file(file: &mut dyn Read) -> Result<Self, String> {
        let mut verified = Self::default();
        wintable_pack::check(file, &mut |claim| verified.note(claim)).map(|()| verified)
    }

    pub(crate) fn of_sections(sections: &[u8]) -> Result<Self, String> {
        let mut verified = Self::default();
        wintable_pack::check_sections(sections, &mut |claim| verified.note(claim)).map(|()| verified)
    }

    fn note(&mut self, claim: Claim) {
        let player = |index: usize| [Player::P1, Player::P2][index];
        match claim {
            Claim::Strip(col::StripClaim { strip, from, step, winner }) => {
                let claims =
                    self.strips.entry(described(strip.width, strip.is_ring, strip.spelling())).or_default();
                claims.push((Progression { from, step }, player(winner)));
            }
            Claim::Col(claim)
                if claim.to_move == 0 && claim.tokens.iter().chain(&claim.reserved).all(Vec::is_empty) =>
            {
                self.graphs.insert(claim.graph, player(claim.winner));
            }
            _ => {}
        }
    }

    /// The lengths of this very strip whose winner is verified.
    pub(crate) fn of_strip(&self, strip: &Strip) -> &[(Progression, Player)] {
        self.strips.get(&description(strip)).map_or(&[], Vec::as_slice)
    }

    pub(crate) fn of_graph(&self, graph: &Graph) -> Option<Player> {
        self.graphs.get(&graph.to_graph6()).copied()
    }

    /// For tests of what follows from claims.
    #[cfg(test)]
    pub(crate) fn assumed(strip: &Strip, claims: &[(usize, usize, Player)]) -> Self {
        let claims = claims.iter().map(|&(from, step, winner)| (Progression { from, step }, winner));
        Self { strips: [(description(strip), claims.collect())].into(), ..Self::default() }
    }
}
