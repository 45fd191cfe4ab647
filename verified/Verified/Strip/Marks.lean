/-!
# Where a sum may grow

As the parts of a sum are laid on its goal, each unit of the goal gets a mark for what lies on it.
-/

namespace Verified.Strips

/-- What lies on a unit of the goal. A unit of a part is *elastic* if it is in a run, and the part's step
divides the goal's. -/
inductive Mark
  /-- No vertex, and no elastic unit. -/
  | bare
  /-- No vertex, but an elastic unit. -/
  | offered
  /-- The vertices of one elastic unit, and no others. -/
  | owned
  | blocked
  deriving DecidableEq

@[inline] def Mark.isVacant (mark : Mark) : Bool := mark == .bare || mark == .offered

/-- The sum may grow at a unit with this mark. -/
def Mark.isSite (mark : Mark) : Bool := mark == .offered || mark == .owned

/-- The mark after one more unit of a part is laid here. -/
@[inline] def Mark.after (mark : Mark) (hasVertex isElastic : Bool) : Mark :=
  if hasVertex then if isElastic && mark.isVacant then .owned else .blocked
  else if isElastic && mark == .bare then .offered else mark

abbrev Marks := Array Mark

@[inline] def Marks.at (marks : Marks) (k : Nat) : Mark := marks.getD k .blocked

/-- Lays the first `count` units of a part, each `j` on `unit j`. -/
@[specialize] def Marks.lay (unit : Nat → Nat) (hasVertex isElastic : Nat → Bool) (marks : Marks) :
    (count : Nat) → Marks
  | 0 => marks
  | j + 1 => (lay unit hasVertex isElastic marks j).modify (unit j) (·.after (hasVertex j) (isElastic j))

theorem Marks.at_modify (marks : Marks) (u k : Nat) (a b : Bool) :
    Marks.at (marks.modify u (·.after a b)) k = if u = k then (marks.at k).after a b else marks.at k := by
  by_cases lt : k < marks.size
  · simp [Marks.at, Array.getD, lt, Array.getElem_modify]
  · cases a <;> simp [Marks.at, Array.getD, lt, Mark.after, Mark.isVacant]

theorem Mark.after_spec (mark : Mark) (hasVertex isElastic : Bool) :
    ((mark.after hasVertex isElastic).isVacant → mark.isVacant ∧ ¬ hasVertex) ∧
      (mark.after hasVertex isElastic ≠ .blocked →
        mark ≠ .blocked ∧ (hasVertex → isElastic ∧ mark.isVacant)) := by
  cases mark <;> cases hasVertex <;> cases isElastic <;> decide

/-- A unit that stays vacant gets no vertex. One that is not blocked gets at most one unit with vertices,
which is elastic, and only if it was vacant. -/
theorem Marks.lay_spec (unit : Nat → Nat) (hasVertex isElastic : Nat → Bool) (marks : Marks) (count k : Nat) :
    (((lay unit hasVertex isElastic marks count).at k).isVacant →
      (marks.at k).isVacant ∧ ∀ j < count, hasVertex j → unit j ≠ k) ∧
    ((lay unit hasVertex isElastic marks count).at k ≠ .blocked → marks.at k ≠ .blocked ∧
      ∀ j < count, hasVertex j → unit j = k →
        isElastic j ∧ (marks.at k).isVacant ∧ ∀ j' < count, hasVertex j' → unit j' = k → j' = j) := by
  induction count with
  | zero => simp [lay]
  | succ count ih =>
    rw [lay, at_modify]
    generalize (lay unit hasVertex isElastic marks count).at k = mark at *
    have := mark.after_spec (hasVertex count) (isElastic count)
    simp only [Nat.forall_lt_succ_right]
    split <;> grind

end Verified.Strips
