import Verified.Strip.Pattern

/-!
# Choosing where the runs grow

A sum can grow only at some units, its *sites*. So an instance must be described anew, with all its growth at
those. For the rule of all moves, the growth must also keep away from the move.
-/

namespace Verified.Strips.Pattern
variable {S : Shape} {P : Pattern} {e : Nat → Nat}

/-- The growth of a run moved to its units `first` and `last`, with as near to `x` new units before those
between them as can be. -/
def level (e : Nat → Nat) (r : Run) (first last x k : Nat) : Nat :=
  if k ≤ first then e r.start else if k ≤ last then max (e r.start) (min x (e r.stop)) else e r.stop

section
variable {r : Run} {first last x k s : Nat}

theorem level_le_succ (le : e r.start ≤ e r.stop) :
    level e r first last x k ≤ level e r first last x (k + 1) := by
  grind [level]

theorem dvd_level (all : ∀ k, s ∣ e k) (dvd : s ∣ x) : s ∣ level e r first last x k := by
  have : level e r first last x k = e r.start ∨ level e r first last x k = e r.stop ∨
      level e r first last x k = x := by clear all dvd; grind [level]
  rcases this with eq | eq | eq <;> simp only [eq, all, dvd]

theorem level_ends (hasFirst : r.Has first) (hasLast : r.Has last) (isEnd : k = r.start ∨ k = r.stop) :
    e k = level e r first last x k := by
  grind [level]

end

/-- All runs can have their growth moved at once. -/
theorem Valid.relocate (valid : P.Valid S) (h : P.Growth e) {x : Nat} (dvd : P.step ∣ x)
    (Good : Run → Nat → Nat → Prop)
    (sites : ∀ r ∈ P.runs, ∃ first last, r.Has first ∧ r.Has last ∧ Good r first last) :
    ∃ e', P.Growth e' ∧ Agree P.runs e e' ∧ ∀ r ∈ P.runs, ∃ first last, Good r first last ∧
      ∀ k, r.start ≤ k → k ≤ r.stop → e' k = level e r first last x k := by
  have (r : Run) : ∃ s : Nat × Nat, r ∈ P.runs → r.Has s.1 ∧ r.Has s.2 ∧ Good r s.1 s.2 := by
    by_cases mem : r ∈ P.runs
    · obtain ⟨first, last, good⟩ := sites r mem; exact ⟨(first, last), fun _ => good⟩
    · exact ⟨(0, 0), (absurd · mem)⟩
  obtain ⟨site, good⟩ := Classical.axiomOfChoice this
  obtain ⟨e', agree, levels⟩ : ∃ e', Agree P.runs e e' ∧
      ∀ r ∈ P.runs, ∀ k, r.start ≤ k → k ≤ r.stop → e' k = level e r (site r).1 (site r).2 x k := by
    refine ⟨fun k => match P.runs.find? fun r => r.start < k ∧ k < r.stop with
      | some r => level e r (site r).1 (site r).2 x k
      | none => e k, fun k outside => ?_, fun r mem k _ _ => ?_⟩ <;> dsimp only <;> split <;> rename_i found
    · have := outside _ (List.mem_of_find?_eq_some found)
      have := of_decide_eq_true (List.find?_some found :)
      omega
    · rfl
    · have := of_decide_eq_true (List.find?_some found :)
      rcases valid.apart r mem _ (List.mem_of_find?_eq_some found) with rfl | _
      · rfl
      · omega
    · have := mt decide_eq_true (List.find?_eq_none.1 found r mem)
      exact level_ends (good r mem).1 (good r mem).2.1 (by omega)
  have cases k : (∃ r ∈ P.runs, r.Has k) ∨ e' k = e k ∧ e' (k + 1) = e k := by
    refine Classical.or_iff_not_imp_left.2 fun none => ?_
    have outside r mem : ¬ Run.Has r k := fun has => none ⟨r, mem, has⟩
    have := agree k fun r mem => by have := outside r mem; omega
    have := agree (k + 1) fun r mem => by have := outside r mem; omega
    have := h.le_succ k
    have := mt (h.inRun k) none
    omega
  refine ⟨e', ⟨?_, fun k => ?_, fun k => ?_, fun k _ => (cases k).resolve_right (by omega)⟩, agree,
    fun r mem => ⟨_, _, (good r mem).2.2, levels r mem⟩⟩
  · rw [← agree 0 (by simp), h.zero]
  · rcases cases k with ⟨r, mem, _⟩ | _
    · rw [levels r mem k (by omega) (by omega), levels r mem (k + 1) (by omega) (by omega)]
      exact level_le_succ (h.mono _ _ (by omega))
    · omega
  · rcases cases k with ⟨r, mem, _⟩ | ⟨same, _⟩
    · rw [levels r mem k (by omega) (by omega)]
      exact dvd_level h.dvd dvd
    · exact same ▸ h.dvd k

/-- One site in each run is enough for every instance. -/
theorem Valid.at_sites (valid : P.Valid S) (h : P.Growth e) {IsSite : Nat → Prop}
    (sites : ∀ r ∈ P.runs, ∃ k, r.Has k ∧ IsSite k) :
    ∃ e', P.Growth e' ∧ Agree P.runs e e' ∧ ∀ k, e' k < e' (k + 1) → IsSite k := by
  obtain ⟨e', h', agree, levels⟩ := valid.relocate h (Nat.dvd_zero _) (fun _ a b => a = b ∧ IsSite a)
    fun r mem => (sites r mem).elim fun k ⟨has, site⟩ => ⟨k, k, has, has, rfl, site⟩
  refine ⟨e', h', agree, fun k repeated => ?_⟩
  obtain ⟨r, mem, _⟩ := h'.inRun k repeated
  obtain ⟨a, _, ⟨rfl, site⟩, levels⟩ := levels r mem
  rw [levels k (by omega) (by omega), levels (k + 1) (by omega) (by omega)] at repeated
  exact (show a = k by grind only [level]) ▸ site

/-- The first of the `step` units in the middle of a run. -/
def _root_.Verified.Strips.Run.middle (r : Run) (step : Nat) : Nat := r.start + (r.stop - r.start - step) / 2

/-- The sites `first` and `last` let a run grow on each side of a move in unit `t` on which it may have to. -/
abbrev _root_.Verified.Strips.Run.Flanks (r : Run) (step first last t : Nat) : Prop :=
  (t < r.middle step ∨ first + 2 ≤ t) ∧ (r.middle step + step ≤ t ∨ t + 2 ≤ last)

private theorem le_of_dvd_of_lt {s a b : Nat} (ha : s ∣ a) (hb : s ∣ b) (lt : a < b + s) : a ≤ b :=
  Nat.le_of_not_lt fun gt => by have := Nat.le_of_dvd (by omega) (Nat.dvd_sub ha hb); omega

/-- Unit `K` of an instance can be taken for a unit `t` of the pattern with `x` new units before it. The run
of `t` then grows only after it if `t` is before the middle, and only before it if `t` is after. -/
theorem Valid.anchor (valid : P.Valid S) (h : P.Growth e) (long : ∀ r ∈ P.runs, r.start + P.step ≤ r.stop)
    (K : Nat) : ∃ t x, t + x = K ∧ P.step ∣ x ∧
      ((∀ r ∈ P.runs, ¬ r.Has t) ∧ t = origin e K ∧ x = e t ∨
        ∃ r ∈ P.runs, r.Has t ∧ r.Has (origin e K) ∧ e r.start ≤ x ∧ x ≤ e r.stop ∧
          (t < r.middle P.step → x = e r.start) ∧ (r.middle P.step + P.step ≤ t → x = e r.stop)) := by
  have stretch := valid.stretch h
  by_cases inRun : ∃ r ∈ P.runs, r.Has (origin e K)
  · obtain ⟨r, mem, has⟩ := inRun
    have := stretch.origin_lt K r.start
    have := stretch.origin_lt K r.stop
    have := h.mono r.start r.stop
    have := valid.step_pos
    have : r.start ≤ r.middle P.step ∧ r.middle P.step + P.step ≤ r.stop := by
      have := long r mem; unfold Run.middle; omega
    by_cases before : K < r.middle P.step + e r.start
    · exact ⟨K - e r.start, e r.start, by omega, h.dvd _, .inr ⟨r, mem, by omega⟩⟩
    by_cases after : r.middle P.step + P.step + e r.stop ≤ K
    · exact ⟨K - e r.stop, e r.stop, by omega, h.dvd _, .inr ⟨r, mem, by omega⟩⟩
    have dvd := Nat.dvd_sub_mod (n := P.step) (K - r.middle P.step)
    have := Nat.mod_lt (K - r.middle P.step) valid.step_pos
    have := Nat.mod_le (K - r.middle P.step) P.step
    generalize (K - r.middle P.step) % P.step = rest at *
    have := le_of_dvd_of_lt (h.dvd r.start) dvd (by omega)
    have := le_of_dvd_of_lt dvd (h.dvd r.stop) (by omega)
    exact ⟨r.middle P.step + rest, _, by omega, dvd, .inr ⟨r, mem, by omega⟩⟩
  · have := stretch.origin_spec K
    have := mt (h.inRun _) inRun
    exact ⟨origin e K, e (origin e K), by omega, h.dvd _,
      .inl ⟨fun r mem has => inRun ⟨r, mem, has⟩, rfl, rfl⟩⟩

/-- Each unit `K` of an instance stands for a unit `t` of the pattern. Sites that flank `t` give the same
instance with `K` as the only copy of `t`, and with no growth beside it. -/
theorem Valid.around (valid : P.Valid S) (h : P.Growth e) (long : ∀ r ∈ P.runs, r.start + P.step ≤ r.stop)
    (K : Nat) : ∃ t, (∀ v, P.theirs (.unit (origin e K) v) → P.theirs (.unit t v)) ∧ ∀ IsSite : Nat → Prop,
      (∀ r ∈ P.runs, ∃ first last, r.Has first ∧ r.Has last ∧
        IsSite first ∧ IsSite last ∧ first ≤ last ∧ r.Flanks P.step first last t) →
      ∃ e', P.Growth e' ∧ Agree P.runs e e' ∧ origin e' K = t ∧
        ∀ k, e' k < e' (k + 1) → IsSite k ∧ (k + 2 ≤ t ∨ t + 2 ≤ k) := by
  obtain ⟨t, x, rfl, dvd, anchor⟩ := valid.anchor h long K
  have middle r (mem : r ∈ P.runs) : r.start ≤ r.middle P.step ∧ r.middle P.step + P.step ≤ r.stop := by
    have := long r mem; unfold Run.middle; omega
  have := valid.step_pos
  have sides r (mem : r ∈ P.runs) :
      (t < r.middle P.step → x ≤ e r.start) ∧ (r.middle P.step + P.step ≤ t → e r.stop ≤ x) := by
    have := middle r mem
    rcases anchor with ⟨none, -, rfl⟩ | ⟨r', mem', has, -, bounds⟩
    · have := none r mem
      have := h.mono t r.start
      have := h.mono r.stop t
      omega
    · have := h.mono r'.stop r.start
      have := h.mono r.stop r'.start
      rcases valid.apart r mem r' mem' with rfl | _ <;> omega
  refine ⟨t, fun v => ?_, fun IsSite sites => ?_⟩
  · rcases anchor with ⟨-, same, -⟩ | ⟨r, mem, has, has', -⟩
    · rw [← same]; exact id
    · exact valid.alikeTheirs r mem _ _ has' has v
  obtain ⟨e', h', agree, levels⟩ := valid.relocate h dvd _ sites
  refine ⟨e', h', agree, ?_, fun k repeated => ?_⟩
  · suffices e' t = x from this ▸ (valid.stretch h').origin_first t
    rcases anchor with ⟨none, -, rfl⟩ | ⟨r, mem, has, -, bounds⟩
    · exact (agree t fun r mem => by have := none r mem; omega).symm
    · obtain ⟨first, last, ⟨-, -, _, _⟩, levels⟩ := levels r mem
      rw [levels t (by omega) (by omega), level]
      repeat' split
      all_goals omega
  · obtain ⟨r, mem, _⟩ := h'.inRun k repeated
    obtain ⟨first, last, ⟨isFirst, isLast, _, _⟩, levels⟩ := levels r mem
    rw [levels k (by omega) (by omega), levels (k + 1) (by omega) (by omega), level, level] at repeated
    have := sides r mem
    have : k = first ∧ k + 2 ≤ t ∨ k = last ∧ t + 2 ≤ k := by
      repeat' split at repeated
      all_goals omega
    rcases this with ⟨rfl, far⟩ | ⟨rfl, far⟩
    · exact ⟨isFirst, .inl far⟩
    · exact ⟨isLast, .inr far⟩

end Verified.Strips.Pattern
