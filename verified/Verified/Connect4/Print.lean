import Verified.Connect4.Statement

/-! A claim about Connect 4 as a line of JSON. A reader trusts this file to say what the claim says. -/
namespace Verified.Connect4.Claim

/-- P1 is to move after an even number of moves. -/
def winner (claim : Claim) : String :=
  let (mover, waiter) := if claim.columns.length % 2 = 0 then ("P1", "P2") else ("P2", "P1")
  if 0 < claim.lower then mover
  else if claim.upper < 0 then waiter
  else if claim.lower = 0 ∧ claim.upper = 0 then "draw"
  else "unknown"

/-- A character for each column played, from `1` to `g`; `-` if there is none. -/
def moves (claim : Claim) : String :=
  if claim.columns.isEmpty then "-"
  else .ofList (claim.columns.map ("123456789abcdefg".toList.getD · '?'))

/-- The line that `wintable check --json` prints. It has the mover's score if the two bounds meet. -/
def json (claim : Claim) : String :=
  let size := s!"{claim.board.width}x{claim.board.height}"
  let score := if claim.lower = claim.upper then s!",\"score\":{claim.lower}" else ""
  "{\"game\":\"connect4\"," ++
    s!"\"winner\":\"{claim.winner}\",\"board_size\":\"{size}\",\"moves\":\"{claim.moves}\"{score}" ++ "}"

end Verified.Connect4.Claim
