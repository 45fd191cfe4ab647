import Verified.Col.Wide
import Verified.Strip.Laying

/-! # The claims that follow from lemmas about whole members -/

namespace Verified.Strips

open Col Reader VertexSet Layout

variable {S : Type} [VertexSet S] {c : Context S} {lemmas : Array (Lemma S)} {winner : Player}

/-- Whether an instance has the length `n`. -/
def Lemma.hasLength (l : Lemma S) (n : Nat) : Bool :=
  n == l.length || !l.runs.isEmpty && l.length ≤ n && (n - l.length) % l.step == 0

/-- The empty member of length `n` is worth at least star if the winner is P1, and else at least 0. -/
def Favours (s : Layout) (winner : Player) (n : Nat) : Prop :=
  Bound (s.member n) (· < (s.member n).size) (· < (s.member n).size) ⟨0, winner == .p1⟩

theorem Lemma.Holds.favours {l : Lemma S} {n : Nat} (holds : l.Holds c) (whole : l.isWhole c)
    (reaches : ⟨0, winner == .p1⟩ ≤ l.fact.least.value) (hasLength : l.hasLength n) :
    Favours c.strip winner n := by
  have valid := holds.1.pattern
  obtain ⟨e, growth, rfl⟩ : ∃ e, (l.pattern c.strip).Growth e ∧ l.length + e l.length = n := by
    simp only [Lemma.hasLength, Bool.or_eq_true, Bool.and_eq_true, beq_iff_eq, decide_eq_true_eq,
      Bool.not_eq_true', List.isEmpty_eq_false_iff_exists_mem] at hasLength
    rcases hasLength with same | ⟨⟨⟨r, mem⟩, le⟩, dvd⟩
    · exact ⟨_, Pattern.growth_zero, same.symm⟩
    · have : _ ∧ _ ∧ r.stop < l.length := valid.inner r mem
      exact ⟨_, valid.growth_bump mem (Nat.dvd_of_mod_eq_zero dvd), by rw [bump, if_neg] <;> omega⟩
  refine Bound.mono (Bound.weaken (valid.bound holds.2 growth) reaches) (fun _ lt _ => lt) fun v lt _ => ?_
  exact (holds.1.of_isWhole whole _
    (((valid.stretch growth).has_project _).2 (has_name.2 (size_member ▸ lt)))).2

@[inline] def readWinner : Reader Player := do pure (if (← below 2 "the winner") = 0 then .p1 else .p2)

/-- Reads a lemma about whole members, with at most one run, that makes `winner` win them. -/
@[specialize] def winning (c : Context S) (lemmas : Array (Lemma S)) (winner : Player) :
    Reader (Lemma S) := do
  let some l := lemmas[← number]? | reject "a reference to a lemma is out of range"
  require (l.isWhole c && l.runs.length ≤ 1) "a lemma is not about whole members"
  require (l.fact.least.reaches (.zero (winner == .p1))) "a lemma does not make that player win"
  pure l

theorem winning_ensures (hold : ∀ l ∈ lemmas, l.Holds c) : (winning c lemmas winner).Ensures fun l =>
    l.length ≤ c.longest ∧ ∀ n, l.hasLength n → Favours c.strip winner n := by
  refine .skip fun index => ?_
  split
  case h_2 => exact .reject
  have holds := hold _ (Array.mem_of_getElem? ‹_›)
  exact .require fun whole => .require fun reaches => .pure
    ⟨holds.1.short, fun _ => holds.favours (Bool.and_eq_true_iff.1 whole).1 (by simpa using reaches)⟩

/-- Past the longest length, only lemmas with a run have instances. Their lengths and the claim's all repeat
after a period, so one more period stands for the rest. -/
@[specialize] def claim (c : Context S) (lemmas : Array (Lemma S)) : Reader StripClaim := do
  let start ← below 0x100000 "a length"
  let step ← below 0x100000 "a step"
  let winner ← readWinner
  let steps := (← below 256 "a period") + 1
  let count := (c.longest - start + steps * step) / step + 1
  let missing ← list (state := (List.range count).map (start + · * step)) fun missing => do
    let l ← winning c lemmas winner
    require (steps * step % l.step == 0) "the period is no multiple of a lemma's step"
    pure (missing.filter (!l.hasLength ·))
  require missing.isEmpty s!"no lemma has the length {missing.headD 0}"
  pure ⟨c.strip.toStrip, start, step, winner⟩

omit [VertexSet S] in
theorem Lemma.hasLength_add {l : Lemma S} {n more : Nat} (has : l.hasLength n) (past : l.length < n)
    (dvd : l.step ∣ more) : l.hasLength (n + more) := by
  simp only [hasLength, Bool.or_eq_true, Bool.and_eq_true, beq_iff_eq, decide_eq_true_eq,
    ← Nat.dvd_iff_mod_eq_zero] at *
  have ⟨⟨runs, le⟩, before⟩ := has.resolve_left (by omega)
  exact .inr ⟨⟨runs, by omega⟩, Nat.sub_add_comm le ▸ Nat.dvd_add before dvd⟩

theorem claim_ensures (hold : ∀ l ∈ lemmas, l.Holds c) : (claim c lemmas).Ensures StripClaim.IsTrue := by
  refine .skip fun start => .skip fun step => .skip fun winner => .skip fun p => ?_
  let Covered n := ∃ l : Lemma S, l.hasLength n ∧ l.step ∣ (p + 1) * step ∧
    l.length ≤ c.longest ∧ ∀ n, l.hasLength n → Favours c.strip winner n
  refine (list_ensures (fun missing => ∀ k ≤ (c.longest - start + (p + 1) * step) / step,
    start + k * step ∈ missing ∨ Covered (start + k * step))
    (fun k le => .inl (List.mem_map.2 ⟨k, List.mem_range.2 (Nat.lt_succ_of_le le), rfl⟩))
    fun missing h => (winning_ensures hold).bind fun l wins => .require fun dvd => .pure fun k le => ?_).bind
      fun missing h => .require fun none => .pure fun k => ?_
  · by_cases has : l.hasLength (start + k * step)
    · exact .inr ⟨l, has, Nat.dvd_of_mod_eq_zero (beq_iff_eq.1 dvd), wins⟩
    · exact (h k le).imp_left fun mem => List.mem_filter.2 ⟨mem, by simpa using has⟩
  suffices Covered (start + k * step) from have ⟨_, has, _, _, wins⟩ := this; Bound.wins_empty (wins _ has)
  simp only [List.isEmpty_iff.1 none, List.not_mem_nil, false_or] at h
  rcases Nat.eq_zero_or_pos step with rfl | pos
  · exact h 0 (Nat.zero_le _)
  induction k using Nat.strongRecOn with
  | _ k earlier =>
    by_cases near : k * step ≤ c.longest - start + (p + 1) * step
    · exact h k ((Nat.le_div_iff_mul_le pos).2 near)
    obtain ⟨j, rfl⟩ :=
      Nat.exists_eq_add_of_le' (Nat.le_of_mul_le_mul_right (a := p + 1) (b := k) (by omega) pos)
    obtain ⟨l, has, dvd, wins⟩ := earlier j (by omega)
    rw [Nat.add_mul j] at near ⊢
    exact ⟨l, Nat.add_assoc .. ▸ Lemma.hasLength_add has (by have := wins.1; omega) dvd, dvd, wins⟩

/-- The winner of one member, with its vertices in another order, and perhaps its value. -/
@[specialize] def claimOnGraph (c : Context S) (lemmas : Array (Lemma S)) : Reader ColClaim := do
  let n ← below 1025 "a length"
  let winner ← readWinner
  let value := if (← below 2 "a switch") = 1 then some ⟨0, 0, winner == .p1⟩ else none
  require ((← winning c lemmas winner).hasLength n) s!"the lemma has no length {n}"
  let size := c.strip.size n
  require (size ≤ 1024) s!"a member has {size} vertices, past the limit of 1024"
  let old := look (← Permutation.read size).inverse
  let member : Table Wide := c.strip.table n
  pure ⟨size, fun u v => has (member.row (old u)) (old v), .empty, .p1, winner, value⟩

/-- A bound on a whole graph holds however its vertices are numbered. -/
theorem renumber {G H : Graph} {y : Value} {new old : Nat → Nat} (bound : Bound G (· < G.size) (· < G.size) y)
    (size : H.size = G.size) (edge : ∀ u v, H.edge u v ↔ G.Adj (old u) (old v))
    (inverse : ∀ v < G.size, (new v < G.size ∧ old (new v) = v) ∧ old v < G.size ∧ new (old v) = v) :
    Bound H (· < H.size) (· < H.size) y := by
  have injective u v (hu : u < G.size) (hv : v < G.size) (eq : new u = new v) : u = v := by
    rw [← (inverse u hu).1.2, eq, (inverse v hv).1.2]
  have adj u v (hu : u < G.size) (hv : v < G.size) : H.Adj (new u) (new v) ↔ G.Adj u v := by
    have ⟨ltU, backU⟩ := (inverse u hu).1
    have ⟨ltV, backV⟩ := (inverse v hv).1
    rw [Graph.Adj, edge, edge, backU, backV, size]
    exact ⟨fun h => h.2.2.2.elim id (·.symm), fun h => ⟨ltU, ltV, mt (injective u v hu hv) h.2.2.1, .inl h⟩⟩
  have inRange v (lt : v < G.size) := And.intro lt (size ▸ (inverse v lt).1.1 : new v < H.size)
  refine (bound.copy (G := H) (f := new) ⟨by simpa only [or_self] using inRange,
    by simpa only [or_self] using injective, fun u v hu hv => (adj u v hu hv).1,
    fun u v hu hv => (adj u v hu hv).2⟩).mono
    (fun _ lt _ => lt) fun v lt _ => ⟨old v, (inverse v (size ▸ lt)).2⟩

theorem claimOnGraph_ensures (hold : ∀ l ∈ lemmas, l.Holds c) :
    (claimOnGraph c lemmas).Ensures ColClaim.IsTrue := by
  refine .skip fun n => .skip fun winner => .skip fun _ => (winning_ensures hold).bind fun l ⟨_, wins⟩ =>
    .require fun has => .require fun fits => Permutation.read_ensures.bind fun p inverse => .pure ?_
  have member := table_represents (S := Wide) (of_decide_eq_true fits)
  suffices bound : Bound _ _ _ _ from ⟨Bound.wins_empty bound, fun value mem =>
    (Option.some.inj (Option.ite_none_right_eq_some.1 mem).2) ▸ Bound.value_empty bound⟩
  exact renumber (wins n has) size_member.symm (fun _ _ => member.row _ _) (by rwa [size_member])

end Verified.Strips
