import Verified.Statement

/-! Claims about Col as lines of JSON. A reader trusts this file to say what each claim says. -/

namespace Verified

def Player.json : Player → String
  | p1 => "\"P1\""
  | p2 => "\"P2\""

def quoted (text : String) : String := "\"" ++ text.replace "\\" "\\\\" ++ "\""

def object (fields : List (String × String)) : String :=
  "{" ++ ",".intercalate (fields.map fun (key, value) => s!"\"{key}\":{value}") ++ "}"

/-- The number of vertices, and then the upper triangle by columns: six bits to a letter, highest first. -/
def graph6 (n : Nat) (edge : Nat → Nat → Bool) : String := Id.run do
  let letter (six : Nat) := Char.ofNat (63 + six)
  let mut text := String.ofList ((if n < 63 then [n] else [63, n / 4096, n / 64 % 64, n % 64]).map letter)
  let mut six := 0
  let mut place := 32
  for v in [0:n] do
    for u in [0:v] do
      if edge u v || edge v u then six := six + place
      place := place / 2
      if place == 0 then (text, six, place) := (text.push (letter six), 0, 32)
  if place == 32 then text else text.push (letter six)

/-- Such as `-3/4*`. -/
def ColValue.text (value : ColValue) : String :=
  (if value.numerator == 0 && value.star then "" else toString value.numerator) ++
    (if value.exponent == 0 then "" else s!"/{2 ^ value.exponent}") ++ (if value.star then "*" else "")

def ColClaim.json (c : ColClaim) : String :=
  object <|
    [("game", quoted "col"), ("graph", quoted (graph6 c.size c.edge)), ("to_move", c.toMove.json),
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
