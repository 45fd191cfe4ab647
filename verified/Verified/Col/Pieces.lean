import Verified.Col.Cliques
import Verified.Col.Flat
import Verified.Col.Rules

/-! # Reading the paths, rings and cliques of a Sum -/

namespace Verified.Col

open Reader VertexSet

variable {S : Type} [VertexSet S] {G : Graph} {t : Table S}

/-- Reads a vertex that is not in `taken`. -/
@[inline] def newVertex (t : Table S) (taken : S) : Reader Nat := do
  let v ← t.readVertex
  require (!has taken v) "a vertex is used twice"
  pure v

theorem newVertex_ensures {taken : S} (ht : t.Represents G) :
    (newVertex t taken).Ensures fun v => v < G.size ∧ v < capacity S ∧ v ∉ taken :=
  (Table.readVertex_ensures ht).bind fun _ lt => .require fun new =>
    .pure ⟨lt, Nat.lt_of_lt_of_le lt ht.fits, by simpa using new⟩

/-- Adds to `s` the vertices in `count` bytes. It gives nothing unless they are below `limit`, and new. -/
@[specialize] def scan (bytes : ByteArray) (limit : UInt8) (s : S) (offset : Nat) : (count : Nat) → S
  | 0 => s
  | count + 1 =>
    let v := if h : offset < bytes.size then bytes[offset] else limit
    if v < limit && !has s v.toNat then scan bytes limit (insert s v.toNat) (offset + 1) count else ∅

/-- The plain way to `take`, for long numbers and to find the cause of a rejection. -/
@[specialize] def takeEach (t : Table S) (count : Nat) (taken : S) : Reader S :=
  let takeOne (s : S) : Reader S := do
    let v ← newVertex t taken
    require (!has s v) "a vertex is used twice"
    pure (insert s v)
  times takeOne count ∅

/-- Reads `count` different vertices that are not in `taken`. -/
@[inline] def take (t : Table S) (count : Nat) (taken : S) : Reader S :=
  fun bytes offset =>
    -- Most vertices take one byte, and those can be read without an allocation.
    let s := scan bytes (min 128 t.size).toUInt8 ∅ offset count
    if (count == 0 || !isEmpty s) && (within s t.vertices && disjoint s taken) then .ok s (offset + count)
    else takeEach t count taken bytes offset

theorem take_ensures {taken : S} {count : Nat} (ht : t.Represents G) :
    (take t count taken).Ensures fun s => ∀ v ∈ s, v < G.size ∧ v ∉ taken := by
  refine ⟨fun ok => ?_⟩
  simp only [take] at ok
  split at ok
  next quick =>
    cases ok
    have ⟨inRange, new⟩ := Bool.and_eq_true_iff.mp (Bool.and_eq_true_iff.mp quick).2
    exact fun v mem => ⟨(ht.vertices v).mp (within_iff.mp inRange v mem), disjoint_iff.mp new v mem⟩
  next =>
    refine Ensures.of_ok (P := fun s : S => ∀ v ∈ s, v < G.size ∧ v ∉ taken) ?_ ok
    exact times_ensures _ (by simp) fun _ _ =>
      (newVertex_ensures ht).bind fun _ _ => .require fun _ => .pure (by grind)

/-- The cliques so far: see `Layout.Fits`. -/
structure Hooked (S : Type) where
  taken : S
  once : S
  twice : S
  halves : Int

@[always_inline] instance : Flat (Hooked S) S S S Int :=
  ⟨Hooked.mk, fun ⟨taken, once, twice, halves⟩ use => use taken once twice halves, fun _ _ => rfl⟩

def Hooked.Fits (h : Hooked S) (G : Graph) (mine shared : S) : Prop :=
  Cliques G (· ∈ mine) (· ∈ shared) (· ∈ h.taken) (· ∈ h.once) (· ∈ h.twice) h.halves

@[inline] def readClique (t : Table S) (shared : S) (h : Hooked S) : Reader (Hooked S) := do
  let header ← number
  let clique ← take t (header / 3) h.taken
  let joined := t.aroundAll clique (clique ∪ shared)
  require (!isEmpty clique && within clique joined) "a clique lacks an edge"
  if header % 3 == 0 then
    pure { h with taken := h.taken ∪ clique, halves := h.halves - 2 }
  else
    let a ← newVertex t ∅
    if header % 3 == 1 then
      require (has ((joined \ clique) \ h.twice) a) "a hook is not free, or lacks an edge"
      pure ⟨h.taken ∪ clique, h.once ∪ single a, h.twice ∪ single a ∩ h.once, h.halves - 1⟩
    else
      let hooks : S := insert (single a) (← newVertex t (single a))
      require (within hooks ((joined \ clique) \ h.once)) "a hook is not free, or lacks an edge"
      pure ⟨h.taken ∪ clique, h.once ∪ hooks, h.twice ∪ hooks, h.halves⟩

theorem readClique_ensures {mine shared : S} {h : Hooked S} (ht : t.Represents G)
    (sharedMine : ∀ v ∈ shared, v ∈ mine) (fits : h.Fits G mine shared) :
    (readClique t shared h).Ensures (·.Fits G mine shared) := by
  refine .skip fun header => (take_ensures ht).bind fun clique new => .require fun isClique => ?_
  simp only [Bool.and_eq_true, Bool.not_eq_true', within_iff, Table.mem_aroundAll ht] at isClique
  have nonempty : ∃ k, k ∈ clique := ⟨_, lowest_mem (Bool.eq_false_iff.mp isClique.1)⟩
  refine .ite (fun _ => .pure ?_) fun _ => (newVertex_ensures ht).bind fun a ha => .ite
    (fun _ => .require fun free => .pure ?_)
    fun _ => (newVertex_ensures ht).bind fun b hb => .require fun free => .pure ?_
  · have := Cliques.addPlain (hooks := fun _ => False) fits sharedMine nonempty new
      (by grind) (by simp) (by simp)
    rw [countTo_zero (by simp)] at this
    simpa [Hooked.Fits, Int.sub_eq_add_neg] using this
  · simp only [has_iff, mem_diff, Table.mem_aroundAll ht] at free
    have := Cliques.addPlain (hooks := (· = a)) fits sharedMine nonempty new (by grind) (by grind) (by grind)
    rw [countTo, sumTo_single, given, if_pos ha.1] at this
    simpa [Hooked.Fits, Int.sub_eq_add_neg, ha.2.1] using this
  · simp only [within_iff, mem_diff, Table.mem_aroundAll ht, mem_insert hb.2.1, mem_single ha.2.1] at free
    have := Cliques.addDouble (hooks := fun v => v = a ∨ v = b) fits sharedMine new (fun _ => .rfl) (by grind)
      (fun u v => by have := free v; grind) fun v => by have := free v; grind
    simpa [Hooked.Fits, ha.2.1, hb.2.1] using this

/-- The sets of the vertices with at least one link, two, and three. -/
def Levels (links : Nat → Int) (one two three : S) : Prop :=
  ∀ v, 0 ≤ links v ∧ (v ∈ one ↔ 1 ≤ links v) ∧ (v ∈ two ↔ 2 ≤ links v) ∧ (v ∈ three ↔ 3 ≤ links v)

/-- Gives each vertex a link for each of its neighbours in `s`, and goes on with the levels. -/
@[specialize] def addLinks {ρ : Type} (t : Table S) (next : S → S → S → Reader ρ) (one two three s : S) :
    Reader ρ := fun bytes offset =>
  if _h : isEmpty s then next one two three bytes offset else
    -- In this order each new set takes the memory of the one that it replaces.
    let u := lowest s
    let later := rest s
    let row := t.row u
    let three := row ∩ two ∪ three
    let two := row ∩ one ∪ two
    addLinks t next (row ∪ one) two three later bytes offset
termination_by measure s
decreasing_by exact measure_rest _h

theorem addLinks_ensures {ρ : Type} {next : S → S → S → Reader ρ} {P : ρ → Prop} {one two three s : S}
    {links total : Nat → Int} (ht : t.Represents G) (levels : Levels links one two three)
    (adds : ∀ v, total v = countTo (fun u => G.Adj v u ∧ u ∈ s) G.size + links v)
    (later : ∀ one two three, Levels total one two three → (next one two three).Ensures P) :
    (addLinks t next one two three s).Ensures P := by
  refine ⟨fun {bytes offset result after} => ?_⟩
  induction size : measure s using Nat.strongRecOn generalizing links one two three s with | _ _ ih
  rw [addLinks]
  by_cases empty : isEmpty s
  case pos =>
    clear ih
    have : total = links := funext fun v => by rw [adds, countTo_zero (by simp_all), Int.zero_add]
    simpa only [dif_pos empty] using (later _ _ _ (this ▸ levels)).of_ok
  case neg =>
    simp only [dif_neg empty]
    have mem := lowest_mem empty
    have := fun v => mem_rest (v := v) empty
    refine ih _ (size ▸ measure_rest empty) (links := fun v => links v + given (G.Adj (lowest s) v))
      (fun v => ?_) (fun v => ?_) rfl <;> clear ih
    · have := levels v; have := ht.row (lowest s) v; grind
    · have := G.adj_comm v (lowest s)
      have : G.Adj v (lowest s) → lowest s < G.size := (·.2.1)
      have : countTo (fun u => u = lowest s ∧ G.Adj v u) G.size = given (G.Adj v (lowest s)) := by
        rw [countTo, sumTo_congr (g := fun u => given (u = lowest s) (given (G.Adj v (lowest s)))) (by grind),
          sumTo_single]
        grind
      rw [adds, countTo_split (Q := fun u => G.Adj v u ∧ u ∈ rest s)
        (R := fun u => u = lowest s ∧ G.Adj v u) (by grind)]
      grind

/-- Reads the pieces, and goes on with their sum. -/
@[inline] def pieces {ρ : Type} (t : Table S) (next : Fact S → Reader ρ) : Reader ρ := do
  let own ← take t (← number) ∅
  let shared ← take t (← number) own
  let mine := own ∪ shared
  listThen (readClique t shared) ⟨mine, ∅, ∅, 0⟩ fun ⟨taken, once, twice, halves⟩ =>
    addLinks t (one := once) (two := twice) (three := ∅) (s := mine) fun one two three => do
      require (disjoint own two && disjoint shared three) "the pieces branch"
      let halves := halves + count own + count (own \ one)
      next ⟨mine, taken \ own, ← Worth.ofHalves halves (count (shared \ one) % 2 == 1)⟩

theorem pieces_ensures {ρ : Type} {next : Fact S → Reader ρ} {P : ρ → Prop} (ht : t.Represents G)
    (later : ∀ fact, fact.Holds G → (next fact).Ensures P) : (pieces t next).Ensures P := by
  refine .skip fun _ => (take_ensures ht).bind fun own newOwn => .skip fun _ =>
    (take_ensures ht).bind fun shared newShared => ?_
  have sharedMine : ∀ v ∈ shared, v ∈ own ∪ shared := by grind
  refine listThen_ensures (Hooked.Fits · G (own ∪ shared) shared) ?_
    (fun _ => readClique_ensures ht sharedMine)
    fun h fits => ?_
  · simpa only [Hooked.Fits, not_mem_empty] using Cliques.none (mine := (· ∈ own ∪ shared)) (by grind)
  have ⟨_, layout⟩ := fits
  refine addLinks_ensures (links := fun v => given (v ∈ h.once) + given (v ∈ h.twice))
    (total := Cliques.links G (· ∈ own ∪ shared) (· ∈ h.once) (· ∈ h.twice)) ht
    (fun v => by have := layout.once v; grind) (fun _ => Int.add_assoc ..) fun one two three levels =>
    .require fun noBranch => Worth.ofHalves_ensures.bind fun w value => later _ ⟨?_, ?_⟩
  · have := layout.inRange; grind
  simp only [Bool.and_eq_true, disjoint_iff] at noBranch
  have bound := Cliques.bound fits sharedMine fun v mem => by have := levels v; grind
  generalize Cliques.links G (· ∈ own ∪ shared) (· ∈ h.once) (· ∈ h.twice) = links at levels bound
  have ends : sumTo (fun v => given (v ∈ own ∪ shared ∧ v ∉ shared) (2 - links v)) G.size =
      count own + count (own \ one) := by
    rw [count_eq_countTo (n := G.size) (by grind), count_eq_countTo (n := G.size) (by grind), countTo,
      countTo, ← sumTo_add]
    exact sumTo_congr fun v _ => by have := levels v; grind
  have stars : countTo (fun v => v ∈ shared ∧ links v = 0) G.size = count (shared \ one) := by
    rw [count_eq_countTo (n := G.size) (by grind)]
    exact countTo_congr fun v _ => by have := levels v; grind
  rw [ends, stars] at bound
  refine (bound.mono (fun _ _ => id) (by grind)).weaken ?_
  simp only [value, Value.le_def]
  exact .inr ⟨by omega, by rw [Bool.eq_iff_iff]; simp only [beq_iff_eq]; omega⟩

end Verified.Col
