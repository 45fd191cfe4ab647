import Verified.Frame

/-! # The checker, and the main theorem -/

namespace Verified

/-- A checker that waits for the next piece of a file. -/
structure Checker where
  place : Place := .header
  /-- How many bytes are done with. -/
  done : Nat := 0
  pending : ByteArray := .empty
  /-- It tries again once this many bytes are pending, so that a long step takes few attempts. -/
  wanted : Nat := 0

inductive Verdict
  | accepted
  | rejected (cause : String) (offset : Nat)
  | undecided (checker : Checker)

/-- Takes the next piece of a file, which is empty at the file's end. Gives the claims that are now
verified. -/
def Checker.feed : Checker → ByteArray → Array Claim × Verdict
  | ⟨place, done, pending, wanted⟩, piece =>
    let isLast := piece.isEmpty
    let bytes := pending ++ piece
    if !isLast && bytes.size < wanted then (#[], .undecided ⟨place, done, bytes, wanted⟩) else
      let ⟨claims, place, restart, outcome⟩ := place.readOn bytes isLast (2 * bytes.size + 2) #[] 0
      let wait := Verdict.undecided
        ⟨place, done + restart, bytes.extract restart bytes.size, 2 * (bytes.size - restart)⟩
      (claims, match outcome with
        | .ok () _ => if isLast then .accepted else wait
        | .rejected cause offset =>
          if isLast || offset < bytes.size then .rejected cause (done + offset) else wait)

/-- All the claims that the checker gives if it is fed these pieces. -/
def Checker.claims (checker : Checker) : List ByteArray → Array Claim
  | [] => #[]
  | piece :: later =>
    match checker.feed piece with
    | (claims, .undecided checker) => claims ++ checker.claims later
    | (claims, _) => claims

theorem Checker.feed_sound {checker : Checker} (h : checker.place.Sound) (piece : ByteArray) :
    (∀ claim ∈ (checker.feed piece).1, claim.IsTrue) ∧
      ∀ next, (checker.feed piece).2 = .undecided next → next.place.Sound := by
  have ⟨place, claims⟩ := @Place.readOn_sound (checker.pending ++ piece) piece.isEmpty
    (2 * (checker.pending ++ piece).size + 2) 0 _ #[] h (by simp)
  simp only [feed]
  split
  · exact ⟨by simp, fun _ eq => by cases eq; exact h⟩
  · refine ⟨claims, fun next eq => ?_⟩
    dsimp only at eq
    split at eq <;> split at eq <;> cases eq <;> exact place

/-- **The main theorem.** Whatever the bytes, and however they are cut into pieces, each claim that the
checker gives is true. That holds even for the claims that it gives before it rejects a file. -/
theorem check_sound (pieces : List ByteArray) : ∀ claim ∈ Checker.claims {} pieces, claim.IsTrue := by
  suffices ∀ checker : Checker, checker.place.Sound → ∀ claim ∈ checker.claims pieces, claim.IsTrue from
    this {} trivial
  induction pieces with
  | nil => simp [Checker.claims]
  | cons piece later ih =>
    intro checker h
    have ⟨now, next⟩ := Checker.feed_sound h piece
    rw [Checker.claims]
    split <;> rename_i eq <;> rw [eq] at now next
    · exact Array.forall_mem_append.mpr ⟨now, ih _ (next _ rfl)⟩
    · exact now

end Verified
