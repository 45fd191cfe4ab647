-- The code of the ordinary steps is made there for each type of set, and so need not be made again.
import Verified.Col.Section
import Verified.Col.TwoWords
import Verified.Strip.Claims
import Verified.Strip.Classes

/-! # A section about a strip: its pages, its other steps, and the proof that its claims are true -/

namespace Verified.Strips

open Col Reader VertexSet Layout

variable {S T : Type} [VertexSet S] [VertexSet T] {c : Context S} {lemmas : Array (Lemma S)}

/-! ## Pages -/

/-- Ordinary steps on the member `t` of length `n`. Each step 6 among them makes a lemma of a fact. -/
@[specialize] def page (n : Nat) (t : Table T) (lemmas : Array (Lemma S)) : Reader (Array (Lemma S)) :=
  steps t (state := lemmas) fun facts lemmas => do
    let mine ← t.readSet
    let theirs ← t.readSet
    pure (lemmas.push ⟨n, ⟨image id mine, image id theirs, ← least facts mine theirs⟩, 1, []⟩)

theorem page_ensures {n : Nat} {t : Table T} (length : n ≤ c.longest ∧ c.strip.shape.Admits n)
    (ht : t.Represents (c.strip.member n)) (hold : ∀ l ∈ lemmas, l.Holds c) :
    (page n t lemmas).Ensures fun lemmas => ∀ l ∈ lemmas, l.Holds c := by
  have same {set : T} (inRange : ∀ v ∈ set, v < (c.strip.member n).size) v :
      v ∈ (image id set : S) ↔ v ∈ set := by
    rw [mem_image fun u mem => Nat.lt_of_lt_of_le (size_member ▸ inRange u mem) (c.holds length.1)]; simp
  refine steps_ensures ht _ hold fun _ _ facts hold => (Table.readSet_ensures ht).bind fun _ mine =>
    (Table.readSet_ensures ht).bind fun _ theirs =>
    (least_ensures facts).bind fun _ bound => .pure fun l mem => ?_
  rcases Array.mem_push.1 mem with old | rfl
  · exact hold l old
  refine Lemma.holds_of_fact length ?_
  constructor <;> simp only [same mine, same theirs]
  · exact fun v mem => mem.elim (mine v) (theirs v)
  · exact bound

/-! ## The section -/

/-- One step of a section. Pages on small members work with the sets of one word in `small`. -/
@[specialize] def step (c : Context S) (small : Members UInt64 c.strip) (lemmas : Array (Lemma S)) :
    Reader (Step (Array (Lemma S)) (StripClaim ⊕ ColClaim)) := do
  let kind ← byte
  if kind = 0 then pure .done
  else if kind = 1 then
    let n ← c.readLength
    if c.strip.size n ≤ 64 then pure (.next (← page n (small.get n) lemmas))
    else pure (.next (← page n (c.members.get n) lemmas))
  else if kind = 2 then pure (.next (← classes c lemmas))
  else if kind = 3 then pure (.claim lemmas (.inl (← claim c lemmas)))
  else if kind = 4 then pure (.claim lemmas (.inr (← claimOnGraph c lemmas)))
  else reject s!"a theorem has no step {kind}"

/-- The steps of a section, with sets of the type `S`. -/
@[specialize] def body (S : Type) [VertexSet S] (s : Layout) (longest : Nat)
    (fits : s.size longest ≤ capacity S) : Section (StripClaim ⊕ ColClaim) :=
  Section.steps (step (S := S) ⟨s, longest, fits, .upTo s longest⟩ (.upTo s longest)) #[]

theorem body_ensures {s : Layout} {longest : Nat} {fits : s.size longest ≤ capacity S} :
    (body S s longest fits).Ensures (Sum.elim StripClaim.IsTrue ColClaim.IsTrue) :=
  let c : Context S := ⟨s, longest, fits, .upTo s longest⟩
  Section.steps_ensures (fun lemmas => ∀ l ∈ lemmas, Lemma.Holds l c) (by simp) fun _ hold => .skip fun _ =>
    .ite (fun _ => .pure trivial) fun _ =>
    .ite (fun _ => c.readLength_ensures.bind fun _ length => .ite
      (fun small => (page_ensures length (Members.represents (S := UInt64) _ small) hold).bind
        fun _ h => .pure h)
      fun _ => (page_ensures length (c.represents length.1) hold).bind fun _ h => .pure h) fun _ =>
    .ite (fun _ => (classes_ensures hold).bind fun _ h => .pure h) fun _ =>
    .ite (fun _ => (claim_ensures hold).bind fun _ h => .pure ⟨hold, h⟩) fun _ =>
    .ite (fun _ => (claimOnGraph_ensures hold).bind fun _ h => .pure ⟨hold, h⟩) fun _ => .reject

/-- Reads the strip, and the longest length. -/
def head : Reader {head : Layout × Nat // head.1.size head.2 ≤ 1024} := do
  let s ← Layout.read
  let longest ← below 1025 "the longest length"
  if fits : s.size longest ≤ 1024 then pure ⟨(s, longest), fits⟩
  else reject s!"a member has {s.size longest} vertices, past the limit of 1024"

/-- Checks a section of theorems, after its first byte. -/
def check : Section (StripClaim ⊕ ColClaim) :=
  Section.after head fun ⟨(s, longest), fits⟩ =>
    if small : s.size longest ≤ 128 then body TwoWords s longest small else body Wide s longest fits

/-- Each claim that such a section gives is true. -/
theorem check_ensures : check.Ensures (Sum.elim StripClaim.IsTrue ColClaim.IsTrue) :=
  Section.after_ensures .any fun ⟨(_, _), _⟩ _ => by dsimp only; split <;> exact body_ensures

end Verified.Strips
