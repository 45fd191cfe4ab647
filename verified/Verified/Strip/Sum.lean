import Verified.Strip.Laying
import Verified.Strip.Marks

/-! # Sums of parts -/

namespace Verified.Strips

open Col Reader VertexSet Layout

variable {S : Type} [VertexSet S]

/-- All that the proof of a lemma works with. -/
structure Task (S : Type) where
  lemmas : Array (Lemma S)
  /-- The lemmas before this one are proved. -/
  proved : Nat
  goal : Lemma S

/-- The hypothesis of the induction: every lemma holds below `size`, and the earlier ones at that size too. -/
def Assumes (c : Context S) (lemmas : Array (Lemma S)) (proved size : Nat) : Prop :=
  ∀ i (h : i < lemmas.size),
    lemmas[i].Valid c ∧ lemmas[i].HoldsBelow c (if i < proved then size + 1 else size)

/-- Some parts within a goal, added up. -/
structure PartSum (S : Type) where
  fact : Fact S
  marks : Marks

namespace PartSum

/-- The sum grows with its goal, at all units that are not blocked. -/
structure Holds (sum : PartSum S) (s : Layout) (goal : Lemma S) (size : Nat) : Prop where
  grows : Grows s (goal.pattern s) size (s.region goal.length sum.fact.mine)
    (s.region goal.length sum.fact.theirs) sum.fact.least.value (sum.marks.at · ≠ .blocked)
  vacant : ∀ k, (sum.marks.at k).isVacant → ¬ Occupies (s.region goal.length sum.fact.mine) k

/-- Whether one of the `count` numbers from `first` on is in the set. -/
@[specialize] def hasAny (set : S) (first : Nat) : (count : Nat) → Bool
  | 0 => false
  | count + 1 => has set (first + count) || hasAny set first count

theorem hasAny_of {set : S} {first count v : Nat} (lt : v < count) (mem : first + v ∈ set) :
    hasAny set first count := by
  induction count <;> grind [hasAny]

/-- Whether the set has a vertex in unit `j`. -/
@[inline] def hasVertex (width : Nat) (set : S) (j : Nat) : Bool := hasAny set (j * width) width

/-- Reads an instance of a lemma and its placement, and adds that to the sum. -/
@[specialize] def addPart (c : Context S) (task : Task S) (sum : PartSum S) : Reader (PartSum S) := do
  let { lemmas, proved, goal } := task
  let index ← number
  let some stated := lemmas[index]? | reject "a reference to a lemma is out of range"
  let part ← stated.readInstance c
  let laying ← Laying.read c.strip goal.length
  let member := c.members.get goal.length
  let laid ← copy member (c.members.get part.length) part.fact (laying.images c.strip part.length goal.length)
  require (within laid.mine goal.fact.mine && within laid.theirs goal.fact.theirs)
    "a part is not within its goal"
  require (index < proved || !(within goal.fact.mine laid.mine && within goal.fact.theirs laid.theirs))
    "a circle gets no smaller"
  let fact ← add member sum.fact laid
  let divides := goal.step % part.step == 0
  let isElastic j := divides && part.runs.any (·.Has j)
  let vertices := part.vertices
  let isUsed := hasVertex c.strip.width vertices
  pure ⟨fact, sum.marks.lay (laying.unit goal.length) isUsed isElastic part.length⟩

/-- Reads a list of parts. -/
@[specialize] def read (c : Context S) (task : Task S) : Reader (PartSum S) := do
  let count ← below (c.strip.size task.goal.length + 1) "the number of parts"
  times (addPart c task) count ⟨⟨∅, ∅, .zero⟩, .replicate task.goal.length .bare⟩

variable {c : Context S} {s : Layout} {task : Task S} {sum : PartSum S} {goal part : Lemma S} {size : Nat}

theorem of_occupies {j : Nat} (h : Occupies (part.pattern s).vertices j) :
    j < part.length ∧ hasVertex s.width part.vertices j := by
  obtain ⟨v, mem⟩ := h
  obtain ⟨has, mem⟩ := and_or_left.2 mem
  exact ⟨has.1, hasAny_of has.2 (mem_union.2 mem)⟩

/-- One more part, which grows wherever it keeps up. -/
theorem Holds.add {laid fact : Fact S} {p : Placement} {isElastic : Nat → Bool} (h : sum.Holds s goal size)
    (valid : (goal.pattern s).Valid s.shape)
    (image : s.region goal.length laid.mine = p.images (part.pattern s).mine)
    (grows : Grows s (goal.pattern s) size (s.region goal.length laid.mine) (s.region goal.length laid.theirs)
      laid.least.value ((part.pattern s).KeepsUp p goal.step))
    (elastic : ∀ j, isElastic j → part.step ∣ goal.step ∧ ∃ r ∈ part.runs, r.Has j)
    (added : fact.mine = sum.fact.mine ∪ laid.mine ∧ fact.theirs = sum.fact.theirs ∪ laid.theirs ∧
      fact.least.value = sum.fact.least.value + laid.least.value ∧
      Apart (s.member goal.length) (· ∈ sum.fact.mine) (· ∈ sum.fact.theirs)
        (· ∈ laid.mine) (· ∈ laid.theirs)) :
    Holds ⟨fact, sum.marks.lay p.unit (hasVertex s.width part.vertices) isElastic part.length⟩
      s goal size := by
  obtain ⟨mine, theirs, least, apart⟩ := added
  have spec := Marks.lay_spec p.unit (hasVertex s.width part.vertices) isElastic sum.marks part.length
  have source {k} (used : Occupies (s.region goal.length laid.mine) k) :
      ∃ j < part.length, hasVertex s.width part.vertices j ∧ p.unit j = k := by
    match image ▸ used with
    | ⟨_, .unit j v, mem, eq⟩ =>
      have ⟨lt, has⟩ := of_occupies ⟨v, .inl mem⟩
      exact ⟨j, lt, has, (Vertex.unit.inj eq).1⟩
  constructor <;> simp only [mine, theirs, least, region_union]
  · refine h.grows.add grows valid
      (fun _ old new => apart.disjoint _ (old.imp And.right And.right) (new.imp And.right And.right))
      (fun _ _ hu hv => mt (adj_number valid.admits hu.1 hv.1).2 (apart.noEdge _ _ hu.2 hv.2))
      fun k site => ?_
    have ⟨before, units⟩ := (spec k).2 site
    refine ⟨before, fun j used eq => ?_, fun ⟨old, new⟩ => ?_⟩
    · have ⟨isElastic, _, alone⟩ := units j (of_occupies used).1 (of_occupies used).2 eq
      exact ⟨elastic j isElastic, fun j' used' => alone j' (of_occupies used').1 (of_occupies used').2⟩
    · obtain ⟨j, lt, has, eq⟩ := source new
      exact h.vacant k (units j lt has eq).2.1 old
  · rintro k vacant ⟨v, old | new⟩
    · exact h.vacant k ((spec k).1 vacant).1 ⟨v, old⟩
    · obtain ⟨j, lt, has, eq⟩ := source ⟨v, new⟩
      exact ((spec k).1 vacant).2 j lt has eq

theorem addPart_ensures (assumes : Assumes c task.lemmas task.proved size) (valid : task.goal.Valid c)
    (h : sum.Holds c.strip task.goal (size + 1)) :
    (addPart c task sum).Ensures (·.Holds c.strip task.goal (size + 1)) := by
  obtain ⟨lemmas, proved, goal⟩ := task
  refine .skip fun index => ?_
  split
  case h_2 => exact .reject
  obtain ⟨lt, rfl⟩ := Array.getElem?_eq_some_iff.1 ‹_›
  have ⟨stated, holds⟩ := assumes index lt
  have member := c.represents valid.short
  refine (Lemma.readInstance_ensures stated).bind fun part ⟨partValid, partHolds⟩ =>
    Laying.read_ensures.bind fun laying layingValid =>
    (copy_ensures member (c.represents partValid.short) (by simpa using partValid.inRange)).bind
      fun laid ⟨mine, theirs, least, copy⟩ => .require fun inside => .require fun smaller =>
    (add_ensures member).bind fun fact added => .pure ?_
  have mine := layingValid.region_images (fun v mem => partValid.inRange v (.inl mem)) mine
  have theirs := layingValid.region_images (fun v mem => partValid.inRange v (.inr mem)) theirs
  simp only [Bool.and_eq_true, within_iff] at inside
  refine h.add (p := laying.placement goal.length) valid.pattern mine ?_
    (fun j elastic => by simpa [Nat.dvd_iff_mod_eq_zero] using elastic) added
  have grows := Grows.part (y := part.fact.least.value) (size := size) valid.pattern partValid.pattern
    (Laying.inRow valid.pattern.admits.1)
    (layingValid.fits partValid.pattern.admits valid.pattern.admits copy)
  simp only [Lemma.pattern, ← mine, ← theirs] at grows
  refine least ▸ grows (fun _ mem => ⟨mem.1, inside.1 _ mem.2⟩) (fun _ mem => ⟨mem.1, inside.2 _ mem.2⟩) ?_
  have holds := partHolds _ holds
  split at holds
  · exact .inl holds
  · obtain ⟨v, lacks⟩ : ∃ v, v ∈ goal.fact.mine ∧ v ∉ laid.mine ∨ v ∈ goal.fact.theirs ∧ v ∉ laid.theirs := by
      simp only [Bool.or_eq_true, decide_eq_true_eq, Bool.not_eq_true', ← Bool.not_eq_true, Bool.and_eq_true,
        within_iff] at smaller
      have smaller := smaller.resolve_left ‹_›
      simpa [Classical.not_and_iff_not_or_not, exists_or, -not_and] using smaller
    have inRange := valid.inRange v (lacks.imp And.left And.left)
    exact .inr ⟨holds, c.strip.name goal.length v, by simpa only [region_name, inRange, true_and] using lacks⟩

theorem read_ensures (assumes : Assumes c task.lemmas task.proved size) (valid : task.goal.Valid c) :
    (read c task).Ensures (·.Holds c.strip task.goal (size + 1)) := by
  refine .skip fun _ => times_ensures _ ?_ fun _ => addPart_ensures assumes valid
  have empty : c.strip.region task.goal.length (∅ : S) = fun _ => False := by funext; simp [region]
  constructor <;> simp only [empty, Worth.value_zero]
  · exact .empty
  · exact fun _ _ ⟨_, mem⟩ => mem

end PartSum

end Verified.Strips
