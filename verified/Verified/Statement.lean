/-!
# What a claim about Col means

These definitions are all that a reader must agree with. They use nothing but Lean's own library.
-/

namespace Verified

inductive Player
  | p1
  | p2
  deriving DecidableEq

def Player.other : Player → Player
  | p1 => p2
  | p2 => p1

/-! ## The rules of Col -/

/-- A graph on the vertices `0, .., size - 1`. -/
structure Graph where
  size : Nat
  edge : Nat → Nat → Prop

/-- Edges have no direction, and there are no loops. -/
def Graph.Adj (G : Graph) (u v : Nat) : Prop :=
  u < G.size ∧ v < G.size ∧ u ≠ v ∧ (G.edge u v ∨ G.edge v u)

structure Position where
  tokens : Player → List Nat
  /-- The vertices that only this player may take. -/
  reserved : Player → List Nat

def Position.empty : Position := ⟨fun _ => [], fun _ => []⟩

/-- A player may take a free vertex, unless it is beside a token of their own or reserved for the other. -/
def Position.Legal (p : Position) (G : Graph) (player : Player) (v : Nat) : Prop :=
  v < G.size ∧ v ∉ p.tokens player ∧ v ∉ p.tokens player.other ∧ v ∉ p.reserved player.other ∧
    ∀ u ∈ p.tokens player, ¬ G.Adj u v

def Position.play (p : Position) (player : Player) (v : Nat) : Position :=
  { p with tokens := fun owner => if owner = player then v :: p.tokens owner else p.tokens owner }

/-- `Wins G winner toMove p`: the winner has a winning strategy. A player who cannot move has lost. -/
inductive Wins (G : Graph) (winner : Player) : Player → Position → Prop
  | bySomeMove {p : Position} (v : Nat) :
    p.Legal G winner v → Wins G winner winner.other (p.play winner v) → Wins G winner winner p
  | afterEveryMove {p : Position} :
    (∀ v, p.Legal G winner.other v → Wins G winner winner (p.play winner.other v)) →
      Wins G winner winner.other p

/-! ## Values, as in Conway's *On Numbers and Games* -/

/-- A short partisan game: the options of Left, who is P1, and those of Right. -/
inductive Game
  | mk (left right : List Game)

/-- `g ≤ h` unless `h ≤` some left option of `g`, or some right option of `h` is `≤ g`. -/
def Game.Le : Game → Game → Prop
  | mk gLeft gRight, mk hLeft hRight =>
    (∀ option ∈ gLeft, ¬ Le (mk hLeft hRight) option) ∧ (∀ option ∈ hRight, ¬ Le option (mk gLeft gRight))
termination_by g h => sizeOf g + sizeOf h
decreasing_by all_goals have := List.sizeOf_lt_of_mem ‹_›; simp; omega

/-- `0 = { | }`, `n + 1 = { n | }` and `-(n + 1) = { | -n }`. -/
def Game.integer (m : Int) : Game :=
  if m > 0 then mk [integer (m - 1)] [] else if m < 0 then mk [] [integer (m + 1)] else mk [] []
termination_by m.natAbs

/-- The number `m / 2^e`. For an odd `m` that is `{ (m - 1) / 2^e | (m + 1) / 2^e }`. -/
def Game.number (m : Int) : (e : Nat) → Game
  | 0 => integer m
  | e + 1 => if m % 2 = 0 then number (m / 2) e else mk [number ((m - 1) / 2) e] [number ((m + 1) / 2) e]

/-- The number `numerator / 2^exponent`, or that plus star. -/
structure ColValue where
  numerator : Int
  exponent : Nat
  star : Bool

/-- A number `x` plus star is `{ x | x }`. -/
def ColValue.game (value : ColValue) : Game :=
  let x := Game.number value.numerator value.exponent
  if value.star then .mk [x] [x] else x

open Classical in
/-- The game tree of a position, down to this depth. -/
noncomputable def Position.game (p : Position) (G : Graph) : (depth : Nat) → Game
  | 0 => .mk [] []
  | depth + 1 =>
    let options player :=
      ((List.range G.size).filter (p.Legal G player ·)).map fun v => (p.play player v).game G depth
    .mk (options .p1) (options .p2)

/-- Each move fills a vertex, so the tree of depth `G.size` is the whole game. -/
def Position.HasValue (p : Position) (G : Graph) (value : ColValue) : Prop :=
  (p.game G G.size).Le value.game ∧ value.game.Le (p.game G G.size)

/-! ## Strips -/

/-- Copies of a unit with the vertices `0, .., width - 1`, in a row or a ring, and some extra vertices.
An edge is a pair of *ends*. The end `width` is the letter a, `width + 1` is b, and so on. -/
structure Strip where
  width : Nat
  isRing : Bool
  inside : List (Nat × Nat)
  next : List (Nat × Nat)
  first : List (Nat × Nat)
  last : List (Nat × Nat)
  every : List (Nat × Nat)

/-- The letters that some edge uses, ascending. Each is one extra vertex. -/
def Strip.letters (s : Strip) : List Nat :=
  (List.range' s.width 26).filter fun letter =>
    (s.inside ++ s.next ++ s.first ++ s.last ++ s.every).any fun (a, b) => a == letter || b == letter

/-- The vertex that an end stands for in this unit. The extra vertices follow those of all units. -/
def Strip.vertex (s : Strip) (length unit a : Nat) : Nat :=
  if a < s.width then unit * s.width + a else length * s.width + s.letters.idxOf a

/-- The graph with `length` units. -/
def Strip.member (s : Strip) (length : Nat) : Graph where
  size := length * s.width + s.letters.length
  edge u v := ∃ unit < length, ∃ a b, u = s.vertex length unit a ∧
    (v = s.vertex length unit b ∧
        ((a, b) ∈ s.inside ∨ (a, b) ∈ s.every ∨ unit = 0 ∧ (a, b) ∈ s.first ∨
          unit + 1 = length ∧ (a, b) ∈ s.last) ∨
      (a, b) ∈ s.next ∧
        (unit + 1 < length ∧ v = s.vertex length (unit + 1) b ∨
          unit + 1 = length ∧ s.isRing ∧ v = s.vertex length 0 b))

/-! ## Claims -/

/-- Who wins a position, and perhaps its value. -/
structure ColClaim where
  size : Nat
  edge : Nat → Nat → Bool
  position : Position
  toMove : Player
  winner : Player
  value : Option ColValue

def ColClaim.graph (c : ColClaim) : Graph := ⟨c.size, fun u v => c.edge u v⟩

def ColClaim.IsTrue (c : ColClaim) : Prop :=
  Wins c.graph c.winner c.toMove c.position ∧ ∀ value ∈ c.value, c.position.HasValue c.graph value

/-- Who wins the empty members of the lengths `start`, `start + step`, and so on, with P1 to move. -/
structure StripClaim where
  strip : Strip
  start : Nat
  step : Nat
  winner : Player

def StripClaim.IsTrue (c : StripClaim) : Prop :=
  ∀ k, Wins (c.strip.member (c.start + k * c.step)) c.winner .p1 .empty

end Verified
