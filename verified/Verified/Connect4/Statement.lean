/-!
# What a claim about Connect 4 means

This file has the rules of the game and its score. It rests on no other file of the checker.
-/
namespace Verified.Connect4

/-- The cell in column `x` and row `y`, counted from 0 at the bottom left. It is also used as an offset. -/
structure Cell where
  (x y : Int)
deriving DecidableEq

instance : Add Cell := ⟨fun c d => ⟨c.x + d.x, c.y + d.y⟩⟩

/-- A line runs up, to the lower right, to the right, or to the upper right. -/
def directions : List Cell := [⟨0, 1⟩, ⟨1, -1⟩, ⟨1, 0⟩, ⟨1, 1⟩]

/-- The four cells from `c` in the direction `d`. -/
def line (c d : Cell) : List Cell := [c, c + d, c + d + d, c + d + d + d]

/-- Four of these tokens are in a line. -/
def HasLine (tokens : List Cell) : Prop := ∃ c ∈ tokens, ∃ d ∈ directions, ∀ e ∈ line c d, e ∈ tokens
deriving Decidable

/-- An upright board. -/
structure Board where
  (width height : Nat)

/-- Every cell of the board. -/
def Board.cells (b : Board) : List Cell :=
  (List.range b.width).flatMap fun x : Nat => (List.range b.height).map fun y : Nat => ⟨x, y⟩

/-- The tokens of the player to move, and those of the other player, who has just moved. -/
structure Position where
  (mover waiter : List Cell)

/-- The mover puts a token on `c`, and becomes the waiter. -/
def Position.place (p : Position) (c : Cell) : Position := { mover := p.waiter, waiter := c :: p.mover }

/-- The cells without a token. -/
def Board.emptyCells (b : Board) (p : Position) : List Cell :=
  b.cells.filter fun c => c ∉ p.mover ∧ c ∉ p.waiter

/-- The mover may take the lowest empty cell of any column, unless the waiter has won. -/
def Board.moves (b : Board) (p : Position) : List Cell :=
  if HasLine p.waiter then []
  else (b.emptyCells p).filter fun c => ∀ e ∈ b.emptyCells p, e.x = c.x → c.y ≤ e.y

/-- What the mover scores by best play, when `n` cells are empty. A win that leaves `n` cells empty scores
`1 + ⌊n / 2⌋` for the winner, and the negative of that for the loser. A full board without a line scores 0. -/
def Board.minMax (b : Board) (n : Nat) (p : Position) : Int :=
  if HasLine p.waiter then -(1 + n / 2)
  else match n with
    | 0 => 0
    | n + 1 => ((b.moves p).map fun c => -b.minMax n (p.place c)).max?.getD 0

/-- The mover's score. It is positive if the mover wins, negative if the waiter does, and 0 for a draw. -/
def Board.score (b : Board) (p : Position) : Int := b.minMax (b.emptyCells p).length p

/-- The position after moves in these columns, if each is legal. -/
def Board.after (b : Board) (p : Position) : List Nat → Option Position
  | [] => some p
  | column :: rest => ((b.moves p).find? (·.x = (column : Int))).bind fun c => b.after (p.place c) rest

/-- What a section of a proof claims. -/
structure Claim where
  board : Board
  columns : List Nat
  (lower upper : Int)

/-- The moves in `columns` are legal from the empty board, and the player who is then to move scores at least
`lower` and at most `upper`. -/
def Claim.IsTrue (claim : Claim) : Prop :=
  ∃ p, claim.board.after ⟨[], []⟩ claim.columns = some p ∧
    claim.lower ≤ claim.board.score p ∧ claim.board.score p ≤ claim.upper

end Verified.Connect4
