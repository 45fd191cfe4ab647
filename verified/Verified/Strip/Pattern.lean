import Verified.Strip.Shape

/-!
# Patterns and their instances

A pattern is a position on one member, with runs of units that are alike. Its instances arise when the runs
grow by whole steps. An instance depends on how much each run grows, and not on where in the run.
-/

namespace Verified.Strips

/-- The units from `start` up to, but not including, `stop`. -/
structure Run where
  start : Nat
  stop : Nat

/-- Unit `k` is in the run. -/
abbrev Run.Has (r : Run) (k : Nat) : Prop := r.start ≤ k ∧ k < r.stop

/-- The run with the new units in it. -/
def Run.stretched (r : Run) (e : Nat → Nat) : Run := ⟨r.start + e r.start, r.stop + e r.stop⟩

/-- The positions that a lemma is about. -/
structure Pattern where
  length : Nat
  mine : Region
  theirs : Region
  step : Nat
  runs : List Run

/-- `A` has the same vertices in all units of a run. -/
def Alike (runs : List Run) (A : Region) : Prop :=
  ∀ r ∈ runs, ∀ k k', r.Has k → r.Has k' → ∀ v, A (.unit k v) → A (.unit k' v)

/-- `e` and `e'` repeat equally many units in each run. -/
def Agree (runs : List Run) (e e' : Nat → Nat) : Prop :=
  ∀ k, (∀ r ∈ runs, k ≤ r.start ∨ r.stop ≤ k) → e k = e' k

/-- `more` copies of the one unit `k`. -/
def bump (k more : Nat) (j : Nat) : Nat := if j ≤ k then 0 else more

namespace Pattern

/-- What the checker demands of a statement. -/
structure Valid (S : Shape) (P : Pattern) : Prop where
  admits : S.Admits P.length
  hasMine : ∀ x, P.mine x → S.Has P.length x
  hasTheirs : ∀ x, P.theirs x → S.Has P.length x
  step_pos : 0 < P.step
  inner : ∀ r ∈ P.runs, 0 < r.start ∧ r.start + 2 ≤ r.stop ∧ r.stop < P.length
  apart : ∀ r ∈ P.runs, ∀ r' ∈ P.runs, r = r' ∨ r.stop ≤ r'.start ∨ r'.stop ≤ r.start
  alikeMine : Alike P.runs P.mine
  alikeTheirs : Alike P.runs P.theirs

/-- `e` repeats only units in runs, and by whole steps. Each such `e` gives an instance. -/
structure Growth (P : Pattern) (e : Nat → Nat) : Prop where
  zero : e 0 = 0
  le_succ : ∀ k, e k ≤ e (k + 1)
  dvd : ∀ k, P.step ∣ e k
  inRun : ∀ k, e k < e (k + 1) → ∃ r ∈ P.runs, r.Has k

/-- An instance, as a pattern that may grow further. -/
def stretched (P : Pattern) (e : Nat → Nat) : Pattern :=
  ⟨P.length + e P.length, copies e P.mine, copies e P.theirs, P.step, P.runs.map (·.stretched e)⟩

variable {S : Shape} {P : Pattern} {e e' : Nat → Nat} {r : Run}

theorem Growth.mono (h : P.Growth e) (j k : Nat) (le : j ≤ k) : e j ≤ e k := by
  induction le with
  | refl => exact Nat.le_refl _
  | step _ ih => exact Nat.le_trans ih (h.le_succ _)

theorem Valid.stretch (valid : P.Valid S) (h : P.Growth e) : Stretch P.length e where
  zero := h.zero
  mono := h.mono
  inner k repeated := by
    obtain ⟨r, mem, has⟩ := h.inRun k repeated
    have := valid.inner r mem
    omega

theorem Growth.eq_zero (h : P.Growth e) (none : P.runs = []) (k : Nat) : e k = 0 := by
  induction k with
  | zero => exact h.zero
  | succ k ih => have := mt (h.inRun k) (by simp [none]); omega

theorem Valid.with_runs (valid : P.Valid S) {runs : List Run} (sub : ∀ r ∈ runs, r ∈ P.runs) :
    Valid S { P with runs } :=
  ⟨valid.admits, valid.hasMine, valid.hasTheirs, valid.step_pos, fun r mem => valid.inner r (sub r mem),
    fun r mem r' mem' => valid.apart r (sub r mem) r' (sub r' mem'),
    fun r mem => valid.alikeMine r (sub r mem), fun r mem => valid.alikeTheirs r (sub r mem)⟩

theorem growth_zero : P.Growth fun _ => 0 := by constructor <;> simp

theorem Valid.growth_bump (valid : P.Valid S) (mem : r ∈ P.runs) {more : Nat} (dvd : P.step ∣ more) :
    P.Growth (bump r.start more) where
  zero := by simp [bump]
  le_succ k := by grind [bump]
  dvd k := by unfold bump; split <;> simp [dvd]
  inRun k _ := ⟨r, mem, by have := valid.inner r mem; grind [bump]⟩

/-- The end of a run is not in the midst of any. -/
theorem Valid.ends (valid : P.Valid S) (mem : r ∈ P.runs) {k : Nat} (isEnd : k = r.start ∨ k = r.stop) :
    ∀ r' ∈ P.runs, k ≤ r'.start ∨ r'.stop ≤ k := fun r' mem' => by
  have := valid.inner r mem
  rcases valid.apart r mem r' mem' with rfl | _ <;> omega

theorem Valid.same_run (valid : P.Valid S) (h : P.Growth e) (h' : P.Growth e') (agree : Agree P.runs e e')
    {K : Nat} (lt : origin e K < origin e' K) : ∃ r ∈ P.runs, r.Has (origin e K) ∧ r.Has (origin e' K) := by
  have between k (same : e k = e' k) : origin e K < k ↔ origin e' K < k := by
    rw [(valid.stretch h).origin_lt, (valid.stretch h').origin_lt, same]
  refine Classical.byContradiction fun none => ?_
  have := between (origin e K + 1) <| agree _ fun r mem => by
    have := between r.stop (agree _ (valid.ends mem (.inr rfl)))
    have : ¬ (r.Has (origin e K) ∧ r.Has (origin e' K)) := fun has => none ⟨r, mem, has⟩
    omega
  omega

/-- It does not matter which units of a run are repeated. -/
theorem Valid.copies_congr (valid : P.Valid S) (h : P.Growth e) (h' : P.Growth e') (agree : Agree P.runs e e')
    {A : Region} (alike : Alike P.runs A) : copies e A = copies e' A := by
  funext x
  match x with
  | .extra _ => rfl
  | .unit K v =>
    simp only [copies, project]
    rcases Nat.lt_trichotomy (origin e K) (origin e' K) with lt | eq | gt
    · obtain ⟨r, mem, a, b⟩ := valid.same_run h h' agree lt
      exact propext ⟨alike r mem _ _ a b v, alike r mem _ _ b a v⟩
    · rw [eq]
    · obtain ⟨r, mem, b, a⟩ := valid.same_run h' h (fun k out => (agree k out).symm) gt
      exact propext ⟨alike r mem _ _ a b v, alike r mem _ _ b a v⟩

theorem Valid.length_congr (valid : P.Valid S) (agree : Agree P.runs e e') : e P.length = e' P.length :=
  agree _ fun r mem => by have := valid.inner r mem; omega

theorem _root_.Verified.Strips.Stretch.has_stretched {n : Nat} (h : Stretch n e) (r : Run) (K : Nat) :
    (r.stretched e).Has K ↔ r.Has (origin e K) := by
  have := h.origin_lt K r.start
  have := h.origin_lt K r.stop
  simp only [Run.Has, Run.stretched]; omega

theorem Valid.stretched (valid : P.Valid S) (h : P.Growth e) : (P.stretched e).Valid S := by
  have stretch := valid.stretch h
  have alike {A} (alike : Alike P.runs A) : Alike (P.stretched e).runs (copies e A) := by
    simp only [Alike, Pattern.stretched, List.forall_mem_map, stretch.has_stretched]
    exact fun r mem _ _ => alike r mem _ _
  refine ⟨valid.admits.add _, fun x mem => (stretch.has_project x).1 (valid.hasMine _ mem),
    fun x mem => (stretch.has_project x).1 (valid.hasTheirs _ mem), valid.step_pos, ?_, ?_,
    alike valid.alikeMine, alike valid.alikeTheirs⟩ <;> simp only [Pattern.stretched, List.forall_mem_map]
  · intro r mem
    have := valid.inner r mem
    have := h.mono r.start r.stop
    have := h.mono r.stop P.length
    simp only [Run.stretched]; omega
  · intro r mem r' mem'
    refine (valid.apart r mem r' mem').imp (congrArg (Run.stretched · e)) ?_
    have := h.mono r.stop r'.start
    have := h.mono r'.stop r.start
    simp only [Run.stretched]; omega

/-- First `e`, and then `e'` on the longer member. -/
def andThen (e e' : Nat → Nat) (k : Nat) : Nat := e k + e' (k + e k)

/-- An instance of an instance is an instance. -/
theorem Valid.growth_andThen (valid : P.Valid S) (h : P.Growth e) (h' : (P.stretched e).Growth e') :
    P.Growth (andThen e e') where
  zero := by simp [andThen, h.zero, h'.zero]
  le_succ k := Nat.add_le_add (h.le_succ k) (h'.mono _ _ (by have := h.le_succ k; omega))
  dvd k := Nat.dvd_add (h.dvd k) (h'.dvd _)
  inRun k repeated := by
    by_cases first : e k < e (k + 1)
    · exact h.inRun k first
    have same : e (k + 1) = e k := by have := h.le_succ k; omega
    rw [andThen, andThen, same, Nat.add_right_comm k 1] at repeated
    obtain ⟨_, grown, has⟩ := h'.inRun (k + e k) (by omega)
    obtain ⟨r, mem, rfl⟩ := List.mem_map.1 grown
    rw [(valid.stretch h).has_stretched, (valid.stretch h).origin_first] at has
    exact ⟨r, mem, has⟩

theorem Valid.copies_andThen (valid : P.Valid S) (h : P.Growth e) (h' : (P.stretched e).Growth e')
    (A : Region) : copies (andThen e e') A = copies e' (copies e A) := by
  funext x
  match x with
  | .extra _ => rfl
  | .unit K v =>
    have lt k : origin (andThen e e') K < k ↔ origin e (origin e' K) < k := by
      rw [(valid.stretch (valid.growth_andThen h h')).origin_lt, (valid.stretch h).origin_lt,
        ((valid.stretched h).stretch h').origin_lt, andThen, Nat.add_assoc]
    have := lt (origin (andThen e e') K)
    have := lt (origin e (origin e' K))
    exact congrArg (fun k => A (.unit k v)) (by omega)

/-- If a run grows at all, then the instance is one of the pattern with that run a step longer. -/
theorem Valid.peel (valid : P.Valid S) (h : P.Growth e) (mem : r ∈ P.runs) (grows : e r.start < e r.stop) :
    ∃ e', (P.stretched (bump r.start P.step)).Growth e' ∧
      Agree P.runs (andThen (bump r.start P.step) e') e := by
  have inner := valid.inner r mem
  have enough : P.step ≤ e r.stop - e r.start := Nat.le_of_dvd (by omega) (Nat.dvd_sub (h.dvd _) (h.dvd _))
  refine ⟨fun K => if K < r.stop + P.step then e (min K r.start) else e (K - P.step) - P.step,
    ⟨by simp [h.zero], fun K => ?_, fun K => ?_, fun K repeated => ?_⟩, fun k outside => ?_⟩
  · have := h.mono (min K r.start) (min (K + 1) r.start)
    have := h.mono (min K r.start) r.start
    have := h.mono r.stop (K + 1 - P.step)
    have := h.mono (K - P.step) (K + 1 - P.step)
    split <;> split <;> omega
  · split
    · exact h.dvd _
    · exact Nat.dvd_sub (h.dvd _) (Nat.dvd_refl _)
  · suffices ∃ r' ∈ P.runs, (r'.stretched (bump r.start P.step)).Has K from
      this.elim fun r' ⟨mem, has⟩ => ⟨_, List.mem_map_of_mem mem, has⟩
    by_cases before : K < r.start
    · obtain ⟨r', mem', has⟩ := h.inRun K (by grind)
      exact ⟨r', mem', by grind [Run.stretched, bump]⟩
    by_cases within : K < r.stop + P.step
    · exact ⟨r, mem, by grind [Run.stretched, bump]⟩
    · rw [if_neg within, if_neg (by omega), show K + 1 - P.step = K - P.step + 1 by omega] at repeated
      obtain ⟨r', mem', has⟩ := h.inRun (K - P.step) (by omega)
      exact ⟨r', mem', by grind [Run.stretched, bump]⟩
  · have := h.mono r.stop k
    have := outside r mem
    grind [andThen, bump]

end Pattern

end Verified.Strips
