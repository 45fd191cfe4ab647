import Verified.Strip.Induction
import Verified.Strip.Members

/-! # Lemmas as the checker holds them: how they are stated, and how they grow -/

namespace Verified.Strips

open Col Reader VertexSet Layout

variable {S : Type} [VertexSet S] {s : Layout} {c : Context S}

/-- A fact about the member of this length, which stays true if each run grows by any multiple of `step`. -/
structure Lemma (S : Type) where
  length : Nat
  fact : Fact S
  step : Nat
  runs : List Run

/-- The vertices of the member of length `n` whose numbers are in the set. -/
def Layout.region (s : Layout) (n : Nat) (set : S) : Region := fun x => s.shape.Has n x ∧ s.number n x ∈ set

theorem Layout.region_name {n z : Nat} {set : S} : s.region n set (s.name n z) ↔ z < s.size n ∧ z ∈ set := by
  simp [region]

theorem Layout.region_union {n : Nat} {a b : S} :
    s.region n (a ∪ b) = fun x => s.region n a x ∨ s.region n b x := by
  funext x; simp [region, and_or_left]

namespace Lemma

/-- The vertices that either player has. -/
@[inline] def vertices (l : Lemma S) : S := l.fact.mine ∪ l.fact.theirs

def pattern (l : Lemma S) (s : Layout) : Pattern :=
  ⟨l.length, s.region l.length l.fact.mine, s.region l.length l.fact.theirs, l.step, l.runs⟩

/-- The lemma is well formed, true or not. -/
structure Valid (l : Lemma S) (c : Context S) : Prop where
  short : l.length ≤ c.longest
  inRange : ∀ v, v ∈ l.fact.mine ∨ v ∈ l.fact.theirs → v < c.strip.size l.length
  pattern : (l.pattern c.strip).Valid c.strip.shape

/-- The lemma is true of its instances that are smaller than `size`. -/
def HoldsBelow (l : Lemma S) (c : Context S) (size : Nat) : Prop :=
  (l.pattern c.strip).HoldsBelow c.strip l.fact.least.value size

/-- The lemma is well formed, and true of all its instances. -/
def Holds (l : Lemma S) (c : Context S) : Prop := l.Valid c ∧ ∀ size, l.HoldsBelow c size

variable {l : Lemma S}

/-- A fact about one member is a lemma with no run. -/
theorem holds_of_fact {n : Nat} {fact : Fact S} (length : n ≤ c.longest ∧ c.strip.shape.Admits n)
    (holds : fact.Holds (c.strip.member n)) : Holds ⟨n, fact, 1, []⟩ c := by
  have valid : (pattern ⟨n, fact, 1, []⟩ c.strip).Valid c.strip.shape :=
    ⟨length.2, fun _ => And.left, fun _ => And.left, Nat.one_pos, nofun, nofun, nofun, nofun⟩
  refine ⟨⟨length.1, fun v mem => size_member ▸ holds.inRange v mem, valid⟩, fun _ e growth _ => ?_⟩
  have zero := growth.eq_zero rfl
  have same x : project e x = x := by
    cases x with
    | extra => rfl
    | unit k v => rw [project, (valid.stretch growth).origin_eq (k := k)] <;> simp [zero]
  simp only [AtLeast, zero, copies, same, pattern, Nat.add_zero, region_name]
  exact holds.bound.mono (fun v lt mem => ⟨size_member ▸ lt, mem⟩) fun _ _ => And.right

/-! ## Statements -/

/-- Whether the set has the same vertices in all units of the run. -/
@[specialize] def isAlike (width : Nat) (set : S) (r : Run) : Bool :=
  (List.range' r.start (r.stop - r.start)).all fun k =>
    (List.range width).all fun v => has set (k * width + v) == has set (r.start * width + v)

theorem alike_of {n : Nat} {set : S} {runs : List Run}
    (h : ∀ r ∈ runs, r.stop < n ∧ isAlike s.width set r) : Alike runs (s.region n set) := by
  intro r mem k k' _ _ v ⟨⟨_, hv⟩, inSet⟩
  have ⟨_, alike⟩ := h r mem
  simp only [isAlike, List.all_eq_true, List.mem_range'_1, List.mem_range, beq_iff_eq] at alike
  exact ⟨⟨by omega, hv⟩, (alike k' (by omega) v hv).trans ((alike k (by omega) v hv).symm.trans inSet)⟩

/-- Reads a list of runs. -/
@[specialize] def readRuns (width length : Nat) (mine theirs : S) : Reader (List Run) := do
  let (runs, _) ← list (state := ([], 1)) fun (runs, free) => do
    let r : Run := ⟨← below length "a run's start", ← below length "a run's end"⟩
    require (free ≤ r.start && r.start + 2 ≤ r.stop) "a run is misplaced"
    require (isAlike width mine r && isAlike width theirs r) "the units of a run differ"
    pure (r :: runs, r.stop)
  pure runs.reverse

theorem readRuns_ensures {width n : Nat} {mine theirs : S} :
    (readRuns width n mine theirs).Ensures fun runs =>
    (∀ r ∈ runs, (0 < r.start ∧ r.start + 2 ≤ r.stop ∧ r.stop < n) ∧
      isAlike width mine r ∧ isAlike width theirs r) ∧
    ∀ r ∈ runs, ∀ r' ∈ runs, r = r' ∨ r.stop ≤ r'.start ∨ r'.stop ≤ r.start := by
  refine (list_ensures (fun (runs, free) => 0 < free ∧ (∀ r ∈ runs, r.stop ≤ free) ∧
    (∀ r ∈ runs, (0 < r.start ∧ r.start + 2 ≤ r.stop ∧ r.stop < n) ∧
      isAlike width mine r ∧ isAlike width theirs r) ∧
    ∀ r ∈ runs, ∀ r' ∈ runs, r = r' ∨ r.stop ≤ r'.start ∨ r'.stop ≤ r.start) (by simp) ?_).bind
      fun (_, _) h => .pure (by simpa only [List.mem_reverse] using h.2.2)
  exact fun (runs, free) _ => .skip fun start => below_ensures.bind fun stop _ =>
    .require fun _ => .require fun _ => .pure (by simp only [List.forall_mem_cons]; grind)

/-- Reads the statement of a lemma. -/
@[specialize] def read (c : Context S) : Reader (Lemma S) := do
  let length ← c.readLength
  let member := c.members.get length
  let mine ← member.readSet
  let theirs ← member.readSet
  let least := (← Worth.read).withStar ((← below 2 "a switch") == 1)
  let step := (← below 1024 "a step") + 1
  pure ⟨length, ⟨mine, theirs, least⟩, step, ← readRuns c.strip.width length mine theirs⟩

theorem read_ensures : (read c).Ensures (·.Valid c) :=
  c.readLength_ensures.bind fun _ ⟨short, admits⟩ =>
  (Table.readSet_ensures (c.represents short)).bind fun _ mine =>
  (Table.readSet_ensures (c.represents short)).bind fun _ theirs =>
  .skip fun _ => .skip fun _ => .skip fun _ => readRuns_ensures.bind fun _ ⟨each, apart⟩ => .pure
    ⟨short, fun v mem => size_member ▸ mem.elim (mine v) (theirs v), admits, fun _ => And.left,
      fun _ => And.left, Nat.succ_pos _, fun r mem => (each r mem).1, apart,
      alike_of fun r mem => ⟨(each r mem).1.2.2, (each r mem).2.1⟩,
      alike_of fun r mem => ⟨(each r mem).1.2.2, (each r mem).2.2⟩⟩

/-! ## Growth -/

/-- The set with `more` new copies of unit `k`, in a member that had the length `n`. -/
@[specialize] def repeatUnit (s : Layout) (n k more : Nat) (set : S) : S :=
  let first := k * s.width
  let added := more * s.width
  let original z := if z < first then z else if z < first + added then first + z % s.width else z - added
  ofFn (fun z => has set (original z)) (s.size (n + more))

theorem region_repeatUnit {n k more : Nat} {set : S} (stretch : Stretch n (bump k more)) (lt : k < n)
    (fits : s.size (n + more) ≤ capacity S) :
    s.region (n + more) (repeatUnit s n k more set) = copies (bump k more) (s.region n set) := by
  funext x
  have length : bump k more n = more := if_neg (by omega)
  simp only [region, copies, stretch.has_project, length, repeatUnit, mem_ofFn fits]
  refine propext (and_congr_right fun has => ?_)
  simp only [number_lt has, true_and, has_iff]
  refine iff_of_eq (congrArg (· ∈ set) ?_)
  have below {a b} (lt : a < b) : a * s.width + s.width ≤ b * s.width :=
    Nat.succ_mul .. ▸ Nat.mul_le_mul_right _ lt
  have upTo {a b} (le : a ≤ b) : a * s.width ≤ b * s.width := Nat.mul_le_mul_right _ le
  match x, has with
  | .extra _, _ => have := below lt; simp only [project, Layout.number, Nat.add_mul]; grind only
  | .unit K v, ⟨_, (hv : v < s.width)⟩ =>
    have origin j := stretch.origin_eq (K := K) (k := j)
    simp only [project, Layout.number, Nat.mul_add_mod_of_lt hv]
    rcases Nat.lt_or_ge K k with before | notBefore
    · have := below before
      rw [origin K, if_pos] <;> grind only [bump]
    rcases Nat.lt_or_ge K (k + more) with new | after
    · have := Nat.add_mul .. ▸ below new
      have := upTo notBefore
      rw [origin k, if_neg, if_pos] <;> grind only [bump]
    · obtain ⟨j, rfl⟩ := Nat.exists_eq_add_of_le' (Nat.le_of_add_left_le after)
      have := upTo (Nat.le_of_add_le_add_right after)
      rw [origin j, Nat.add_mul, if_neg, if_neg] <;> grind only [bump]

/-- The lemma with the run `r` longer by some steps. -/
@[specialize] def grown (c : Context S) (l : Lemma S) (r : Run) (steps : Nat) : Reader (Lemma S) := do
  let more := steps * l.step
  require (l.length + more ≤ c.longest) "a lemma grows past the longest length"
  let longer := repeatUnit c.strip l.length r.start more
  pure ⟨l.length + more, ⟨longer l.fact.mine, longer l.fact.theirs, l.fact.least⟩, l.step,
    l.runs.map (·.stretched (bump r.start more))⟩

theorem grown_ensures {r : Run} {steps : Nat} (valid : l.Valid c) (mem : r ∈ l.runs) :
    (grown c l r steps).Ensures fun new => new.Valid c ∧ new.fact.least = l.fact.least ∧
      new.pattern c.strip = (l.pattern c.strip).stretched (bump r.start (steps * l.step)) := by
  refine .require fun short => .pure ?_
  have short := of_decide_eq_true short
  have growth := valid.pattern.growth_bump mem (Nat.dvd_mul_left l.step steps)
  have lt : r.start < l.length := by have := valid.pattern.inner r mem; simp only [pattern] at this; omega
  have stretch : Stretch l.length _ := valid.pattern.stretch growth
  generalize eq : Lemma.mk _ _ _ _ = new
  have same : new.pattern c.strip = (l.pattern c.strip).stretched (bump r.start (steps * l.step)) := by
    simp only [← eq, pattern, Pattern.stretched, region_repeatUnit stretch lt (c.holds short),
      show bump r.start (steps * l.step) l.length = steps * l.step from if_neg (by omega)]
  have newValid := same ▸ valid.pattern.stretched growth
  subst eq
  refine ⟨⟨short, fun v mem => ?_, newValid⟩, rfl, same⟩
  simp only [repeatUnit, mem_ofFn (c.holds short)] at mem
  exact mem.elim And.left And.left

/-- Reads by how many steps each run grows, and gives that instance. -/
@[specialize] def readInstance (c : Context S) (l : Lemma S) : Reader (Lemma S) := do
  let grow : Lemma S × Nat → Reader (Lemma S × Nat) := fun (l, index) => do
    match ← below 1024 "the growth of a run", l.runs[index]? with
    | steps + 1, some r => pure (← grown c l r (steps + 1), index + 1)
    | _, _ => pure (l, index + 1)
  pure (← times grow l.runs.length (l, 0)).1

theorem readInstance_ensures (valid : l.Valid c) : (readInstance c l).Ensures fun new =>
    new.Valid c ∧ ∀ size, l.HoldsBelow c size → new.HoldsBelow c size := by
  refine (times_ensures (fun (new, _) => new.Valid c ∧ ∀ size, l.HoldsBelow c size → new.HoldsBelow c size)
    ⟨valid, fun _ => id⟩ fun (old, _) ⟨valid, holds⟩ => .skip fun _ => ?_).bind fun (_, _) h => .pure h
  split
  · have mem := List.mem_of_getElem? ‹_›
    refine (grown_ensures valid mem).bind fun new ⟨newValid, least, same⟩ =>
      .pure ⟨newValid, fun size h => ?_⟩
    rw [HoldsBelow, least, same]
    exact (holds size h).stretched valid.pattern (valid.pattern.growth_bump mem (Nat.dvd_mul_left _ _))
  · exact .pure ⟨valid, holds⟩

/-- Whether both players have the whole member. -/
@[inline] def isWhole (c : Context S) (l : Lemma S) : Bool :=
  within (c.members.get l.length).vertices (l.fact.mine ∩ l.fact.theirs)

theorem Valid.of_isWhole (valid : l.Valid c) (whole : isWhole c l) (x : Vertex)
    (has : c.strip.shape.Has l.length x) : (l.pattern c.strip).mine x ∧ (l.pattern c.strip).theirs x :=
  have ⟨mine, theirs⟩ := mem_inter.1 <| within_iff.1 whole _ <|
    ((c.represents valid.short).vertices _).2 (size_member ▸ number_lt has)
  ⟨⟨has, mine⟩, has, theirs⟩

end Lemma

end Verified.Strips
