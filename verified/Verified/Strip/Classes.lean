import Verified.Strip.Rules

/-! # Lemmas that prove each other: Split, and why circles are sound -/

namespace Verified.Strips

open Col Reader VertexSet Layout

variable {S : Type} [VertexSet S] {c : Context S} {task : Task S} {size : Nat}

/-- Reads one rule for the goal, and gives the goals that it leaves. -/
@[specialize] def rule (c : Context S) (task : Task S) : Reader (List (Lemma S)) := do
  let goal := task.goal
  let kind ← byte
  if kind = 1 then
    let index ← number
    let some run := goal.runs[index]? | reject "a run is out of range"
    pure [{ goal with runs := goal.runs.eraseIdx index }, ← goal.grown c run 1]
  else if kind = 2 then bySum c task; pure []
  else if kind = 3 then byAll c task; pure []
  else if kind = 4 then byPairing c goal; pure []
  else reject s!"a lemma has no rule {kind}"

theorem rule_ensures (assumes : Assumes c task.lemmas task.proved size) (valid : task.goal.Valid c) :
    (rule c task).Ensures fun goals => (∀ goal ∈ goals, goal.Valid c) ∧
      ((∀ goal ∈ goals, goal.HoldsBelow c (size + 1)) → task.goal.HoldsBelow c (size + 1)) := by
  refine .skip fun _ => .ite (fun _ => .skip fun index => ?_) fun _ =>
    .ite (fun _ => (bySum_ensures assumes valid).bind fun _ h => .pure ⟨nofun, fun _ => h⟩) fun _ =>
    .ite (fun _ => (byAll_ensures assumes valid).bind fun _ h => .pure ⟨nofun, fun _ => h⟩) fun _ =>
    .ite (fun _ => (byPairing_ensures valid).bind fun _ h => .pure ⟨nofun, fun _ => h⟩) fun _ => .reject
  split
  case h_2 => exact .reject
  rename_i run found
  have mem := List.mem_of_getElem? found
  refine (Lemma.grown_ensures valid mem).bind fun longer ⟨longerValid, least, same⟩ => .pure ?_
  simp only [List.forall_mem_cons, List.not_mem_nil, false_imp_iff, implies_true, and_true]
  refine ⟨⟨⟨valid.short, valid.inRange, valid.pattern.with_runs fun _ => List.mem_of_mem_eraseIdx⟩,
    longerValid⟩, fun ⟨fixed, grown⟩ => ?_⟩
  rw [Lemma.HoldsBelow, least, same, Nat.one_mul] at grown
  refine valid.pattern.by_split mem (fun other mem => ?_) fixed grown
  obtain ⟨i, eq⟩ := List.getElem?_of_mem mem
  by_cases here : i = index
  · exact .inl (Option.some.inj (eq.symm.trans (here ▸ found)))
  · exact .inr (List.mem_eraseIdx_iff_getElem?.2 ⟨i, here, eq⟩)

/-- Reads the proof of a lemma. -/
@[specialize] def prove (c : Context S) (task : Task S) : Reader Unit :=
  loop (state := [task.goal]) fun
    | [] => pure (.inr ())
    | goal :: goals => do pure (.inl ((← rule c { task with goal }) ++ goals))

theorem prove_ensures (assumes : Assumes c task.lemmas task.proved size) (valid : task.goal.Valid c) :
    (prove c task).Ensures fun _ => task.goal.HoldsBelow c (size + 1) := by
  refine loop_ensures (fun goals => (∀ goal ∈ goals, goal.Valid c) ∧
    ((∀ goal ∈ goals, goal.HoldsBelow c (size + 1)) → task.goal.HoldsBelow c (size + 1))) (by simpa) ?_
  rintro (_ | ⟨goal, goals⟩) ⟨valid, enough⟩
  · exact .pure (enough nofun)
  · simp only [List.forall_mem_cons] at valid enough
    refine (rule_ensures (task := { task with goal }) assumes valid.1).bind
      fun new ⟨newValid, proves⟩ => .pure ?_
    simp only [Sum.elim_inl, List.forall_mem_append]
    exact ⟨⟨newValid, valid.2⟩, fun ⟨first, later⟩ => enough ⟨proves first, later⟩⟩

/-- Reads the statements of some lemmas, and then a proof of each. A proof may use any of them. -/
@[specialize] def classes (c : Context S) (lemmas : Array (Lemma S)) : Reader (Array (Lemma S)) := do
  let first := lemmas.size
  let lemmas ← list (fun lemmas => do pure (lemmas.push (← Lemma.read c))) lemmas
  let proveNext proved := do
    if h : proved < lemmas.size then prove c ⟨lemmas, proved, lemmas[proved]⟩
    pure (proved + 1)
  let _ ← times proveNext (lemmas.size - first) first
  pure lemmas

/-- Circles are sound, by induction on the size of an instance, and within one size on the order of lemmas. -/
theorem holds_of_steps {lemmas : Array (Lemma S)} (valid : ∀ l ∈ lemmas, l.Valid c)
    (steps : ∀ i (h : i < lemmas.size) size, Assumes c lemmas i size → lemmas[i].HoldsBelow c (size + 1)) :
    ∀ l ∈ lemmas, l.Holds c := by
  suffices ∀ size i (h : i < lemmas.size), lemmas[i].HoldsBelow c size from fun l mem =>
    have ⟨i, lt, eq⟩ := Array.getElem_of_mem mem
    ⟨valid l mem, fun size => eq ▸ this size i lt⟩
  intro size
  induction size with
  | zero => exact fun _ _ _ _ smaller => absurd smaller not_smaller_zero
  | succ size smaller =>
    intro i
    induction i using Nat.strongRecOn with
    | _ i earlier =>
      refine fun lt => steps i lt size fun j inRange => ⟨valid _ (Array.getElem_mem _), ?_⟩
      split
      · exact earlier j ‹_› inRange
      · exact smaller j inRange

theorem classes_ensures {old : Array (Lemma S)} (hold : ∀ l ∈ old, l.Holds c) :
    (classes c old).Ensures fun lemmas => ∀ l ∈ lemmas, l.Holds c := by
  refine (list_ensures (fun lemmas => ∃ new, lemmas = old ++ new ∧ ∀ l ∈ new, Lemma.Valid l c) ⟨#[], by simp⟩
    fun _ ⟨new, eq, valid⟩ => Lemma.read_ensures.bind fun l h =>
      .pure ⟨new.push l, by simp [eq], fun l' mem => (Array.mem_push.1 mem).elim (valid l') (· ▸ h)⟩).bind
    fun lemmas ⟨new, eq, valid⟩ => ?_
  have valid l (mem : l ∈ lemmas) := (Array.mem_append.1 (eq ▸ mem)).elim (hold l · |>.1) (valid l)
  refine (times_ensures_counted (fun done proved => proved = old.size + done ∧ ∀ i < proved,
    ∀ (h : i < lemmas.size) size, Assumes c lemmas i size → lemmas[i].HoldsBelow c (size + 1))
    ⟨rfl, fun i lt _ size _ => ?_⟩ fun done _ proved ⟨count, steps⟩ => ?_).bind
      fun _ ⟨count, steps⟩ => .pure (holds_of_steps valid fun i lt => steps i (by omega) lt)
  · subst eq
    rw [Array.getElem_append_left lt]; exact (hold _ (Array.getElem_mem _)).2 _
  · have lt : proved < lemmas.size := by omega
    rw [dif_pos lt]
    refine .bind (P := fun _ => ∀ size, Assumes c lemmas proved size → lemmas[proved].HoldsBelow c (size + 1))
      ⟨fun ok _ assumes => (prove_ensures assumes (valid _ (Array.getElem_mem _))).of_ok ok⟩
      fun _ step => .pure ⟨by omega, Nat.forall_lt_succ_right.2 ⟨steps, fun _ => step⟩⟩

end Verified.Strips
