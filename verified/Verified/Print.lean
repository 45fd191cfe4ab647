import Verified.Statement

/-! Claims about Col as lines of JSON. A reader trusts this file to say what each claim says. -/

namespace Verified

def Player.json : Player → String
  | p1 => "\"P1\""
  | p2 => "\"P2\""

def quoted (text : String) : String :=
  text.foldl (fun done c => if c == '\\' then (done.push c).push c else done.push c) "\"" ++ "\""

def object (fields : List (String × String)) : String :=
  "{" ++ ",".intercalate (fields.map fun (key, value) => s!"\"{key}\":{value}") ++ "}"

/-- The number of vertices, and then the upper triangle by columns: six bits to a letter, highest first. -/
def graph6 (n : Nat) (edge : Nat → Nat → Bool) : String :=
  let size := if n < 63 then [n] else [63, n / 4096, n / 64 % 64, n % 64]
  addPairs (.ofList (size.map letter)) 0 32 0 1 (n * (n - 1) / 2)
where
  letter (six : Nat) := Char.ofNat (63 + six)
  /-- Adds some pairs from `(u, v)` on. The next letter has the bits `six` so far, and `place` is due. -/
  addPairs (text : String) (six place u v : Nat) : (pairs : Nat) → String
    | 0 => if place == 32 then text else text.push (letter six)
    | pairs + 1 =>
      let six := if edge u v || edge v u then six + place else six
      let (u, v) := if u + 1 < v then (u + 1, v) else (0, v + 1)
      if place == 1 then addPairs (text.push (letter six)) 0 32 u v pairs
      else addPairs text six (place / 2) u v pairs

/-- A graph and its name, which is kept since many claims in a row may be about one graph. -/
structure NamedGraph where
  size : Nat := 0
  edge : Nat → Nat → Bool := fun _ _ => false
  name : String := quoted (graph6 size edge)
  name_eq : name = quoted (graph6 size edge) := by rfl

/-- Names a graph. That takes no time if its `edge` is the same object in memory as the last one's. -/
def NamedGraph.next (last : NamedGraph) (size : Nat) (edge : Nat → Nat → Bool) : NamedGraph :=
  let name := Thunk.mk fun _ => quoted (graph6 size edge)
  if h : ∃ sameSize : last.size = size, withPtrEq last.edge edge (fun _ => last.name == name.get)
      fun sameEdge => beq_iff_eq.mpr (sameSize ▸ sameEdge ▸ last.name_eq :) then
    ⟨size, edge, last.name, beq_iff_eq.mp h.2⟩
  else ⟨size, edge, name.get, rfl⟩

/-- Such as `-3/4*`. -/
def ColValue.text (value : ColValue) : String :=
  (if value.numerator == 0 && value.star then "" else toString value.numerator) ++
    (if value.exponent == 0 then "" else s!"/{2 ^ value.exponent}") ++ (if value.star then "*" else "")

def ColClaim.json (c : ColClaim) : StateM NamedGraph String := do
  modify (·.next c.size c.edge)
  return object <|
    [("game", quoted "col"), ("graph", (← get).name), ("to_move", c.toMove.json),
      ("p1_tokens", toString (c.position.tokens .p1)), ("p2_tokens", toString (c.position.tokens .p2)),
      ("only_p1", toString (c.position.reserved .p1)), ("only_p2", toString (c.position.reserved .p2)),
      ("winner", c.winner.json)] ++
    c.value.toList.map fun value => ("value", quoted value.text)

def Strip.json (s : Strip) : String :=
  let name (a : Nat) := if a < s.width then toString a else toString (Char.ofNat ('a'.toNat + a - s.width))
  let edges (list : List (Nat × Nat)) :=
    quoted (",".intercalate (list.map fun (a, b) => s!"{name a}-{name b}"))
  object [("width", toString s.width), ("inside", edges s.inside), ("next", edges s.next),
    ("first", edges s.first), ("last", edges s.last), ("every", edges s.every), ("ring", toString s.isRing)]

def StripClaim.json (c : StripClaim) : String :=
  let lengths :=
    if c.step == 0 then [("length", toString c.start)]
    else [("from", toString c.start), ("step", toString c.step)]
  object ([("game", quoted "col"), ("strip", c.strip.json)] ++ lengths ++ [("winner", c.winner.json)])

end Verified
