import Verified.Statement

/-! # A test of the statement: `Wins` cannot hold for both players, so it says something -/

namespace Verified

theorem Wins.not_other {G : Graph} {winner toMove : Player} {p : Position} (h : Wins G winner toMove p) :
    ¬ Wins G winner.other toMove p := by
  cases winner <;> induction h with
  | bySomeMove v legal _ ih => exact fun | .afterEveryMove every => ih (every v legal)
  | afterEveryMove _ ih => exact fun | .bySomeMove v legal wins => ih v legal wins

end Verified
