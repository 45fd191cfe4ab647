//! An explanation for scripts.

use serde_json::{Value as Json, json};
use wintable_col::notation::vertex_json;

use crate::reason::total;
use crate::{Explanation, Piece, Reason, Reply};

impl Explanation {
    /// The object that `wintable col explain --json` prints, on one line.
    pub fn json(&self) -> String {
        let vertices = Vec::from_iter((0..self.graph.vertex_count()).map(|v| vertex_json(&self.graph, v)));
        let reason = reason_json(&self.reason, &vertices);
        json!({"graph": self.graph.to_graph6(), "winner": self.winner, "to_move": self.to_move, "reason": reason})
            .to_string()
    }

    /// The reason alone, with the vertices' numbers in place of their names.
    #[doc(hidden)]
    pub fn numbered_reason(&self) -> String {
        reason_json(&self.reason, &Vec::from_iter((0..self.graph.vertex_count()).map(Json::from))).to_string()
    }
}

fn reason_json(reason: &Reason, names: &[Json]) -> Json {
    let list = |vertices: &[usize]| vertices.iter().map(|&v| names[v].clone()).collect::<Json>();
    match reason {
        Reason::Pairing { image } => {
            let key = |v: usize| names[v].as_str().map_or_else(|| names[v].to_string(), str::to_owned);
            let image: Json = image.iter().map(|&(v, reply)| (key(v), names[reply].clone())).collect();
            json!({"kind": "pairing", "image": image})
        }
        Reason::Pieces { given_up, pieces } => {
            let piece = |Piece { vertices, value }: &Piece| json!({"vertices": list(vertices), "value": value.to_string()});
            let (total, pieces) = (total(pieces).to_string(), pieces.iter().map(piece).collect::<Json>());
            json!({"kind": "pieces", "given_up": list(given_up), "pieces": pieces, "total": total})
        }
        Reason::Move { vertex, alike, then } => {
            json!({"kind": "move", "move": names[*vertex], "alike": list(alike), "then": reason_json(then, names)})
        }
        Reason::Replies { replies } => {
            let line = |Reply { alike, no_better, reply, then }: &Reply| {
                let (moves, then) = (list(&[&alike[..], no_better].concat()), reason_json(then, names));
                json!({"moves": moves, "no_better": list(no_better), "reply": names[*reply], "then": then})
            };
            json!({"kind": "replies", "replies": replies.iter().map(line).collect::<Json>()})
        }
        Reason::Search { steps } => json!({"kind": "search", "steps": steps}),
    }
}
