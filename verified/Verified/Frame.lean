import Verified.Col.Section
import Verified.Connect4.Section
import Verified.Strip.Theorem

/-! # A file's header, its sections and its end -/

namespace Verified

open Reader

inductive Claim
  | col (claim : ColClaim)
  | strip (claim : StripClaim)
  | connect4 (claim : Connect4.Claim)

def Claim.IsTrue : Claim → Prop
  | col claim => claim.IsTrue
  | strip claim => claim.IsTrue
  | connect4 claim => claim.IsTrue

/-- A place in a file. -/
inductive Place
  | header
  | betweenSections
  | inCol (begun : Col.Begun)
  /-- In a section that is read at one go, once all of the file has come. -/
  | inWhole (rest : Section Claim)
  | ended

def Place.Sound : Place → Prop
  | inCol begun => begun.Sound
  | inWhole rest => rest.Ensures Claim.IsTrue
  | _ => True

def readHeader : Reader Place := do
  for letter in "WTPROOF".toUTF8 do
    require ((← byte) == letter) "this is no proof: `col prove` and `connect4 prove` write them"
  let version ← byte
  require (version == 1 || version == 2)
    s!"the proof has format version {version}, and this checker reads 1 and 2"
  pure .betweenSections

def beginSection : Reader Place := do
  let game ← byte
  if game == 0 then pure .ended
  else if game == 1 then pure (.inCol (← Col.begin))
  else if game == 2 then pure (.inWhole (Connect4.checkSection.map .connect4))
  else if game == 3 then pure (.inWhole (Strips.check.map (Sum.elim .strip .col)))
  else reject s!"there is no game {game}"

theorem readHeader_ensures : readHeader.Ensures Place.Sound :=
  .skip fun _ => .skip fun _ => .require fun _ => .pure trivial

theorem beginSection_ensures : beginSection.Ensures Place.Sound :=
  .skip fun _ => .ite (fun _ => .pure trivial) fun _ =>
    .ite (fun _ => Col.begin_ensures.bind fun _ h => .pure h) fun _ =>
    .ite (fun _ => .pure (Section.map_ensures Connect4.checkSection_ensures fun _ => id)) fun _ =>
    .ite (fun _ => .pure (Section.map_ensures Strips.check_ensures fun | .inl _ | .inr _ => id)) fun _ =>
    .reject

/-- Reads on to the end of the file, or as far as the bytes are right. `isLast` says that no more will come.
Each round but the last of a section reads a byte. -/
def Place.readOn (bytes : ByteArray) (isLast : Bool) :
    (rounds : Nat) → Place → Array Claim → Nat → Progress Place Claim
  | 0, place, claims, start => ⟨claims, place, start, .rejected "the file ends too soon" bytes.size⟩
  | rounds + 1, place, claims, start =>
    match place with
    | header | betweenSections =>
      match (if place matches header then readHeader else beginSection) bytes start with
      | .ok place offset => readOn bytes isLast rounds place claims offset
      | .rejected cause offset => ⟨claims, place, start, .rejected cause offset⟩
    | inCol begun =>
      match (begun.resume bytes start).map inCol Claim.col with
      | ⟨new, _, _, .ok () offset⟩ => readOn bytes isLast rounds betweenSections (claims ++ new) offset
      | ⟨new, place, restart, outcome⟩ => ⟨claims ++ new, place, restart, outcome⟩
    | inWhole rest =>
      if isLast then
        match rest bytes start with
        | (new, .ok () offset) => readOn bytes isLast rounds betweenSections (claims ++ new) offset
        | (new, outcome) => ⟨claims ++ new, place, start, outcome⟩
      else ⟨claims, place, start, .rejected "the file ends too soon" bytes.size⟩
    | ended =>
      ⟨claims, place, start,
        if start < bytes.size then .rejected "something follows the end of the proof" start else .ok () start⟩

theorem Place.readOn_sound {bytes : ByteArray} {isLast : Bool} {rounds start : Nat} {place : Place}
    {claims : Array Claim} (h : place.Sound) (old : ∀ claim ∈ claims, claim.IsTrue) :
    (readOn bytes isLast rounds place claims start).Sound Place.Sound Claim.IsTrue := by
  induction rounds generalizing place claims start with
  | zero => exact ⟨h, old⟩
  | succ rounds ih =>
    have more {new : Array Claim} (h : ∀ claim ∈ new, claim.IsTrue) := Array.forall_mem_append.mpr ⟨old, h⟩
    cases place <;> simp only [readOn]
    case header => split; exact ih (readHeader_ensures.of_ok ‹_›) old; exact ⟨h, old⟩
    case betweenSections => split; exact ih (beginSection_ensures.of_ok ‹_›) old; exact ⟨h, old⟩
    case inCol begun =>
      have next : ((begun.resume bytes start).map inCol Claim.col).Sound Place.Sound Claim.IsTrue :=
        (Col.Begun.resume_sound h).map (fun _ => id) fun _ => id
      split <;> rename_i eq <;> rw [eq] at next
      · exact ih trivial (more next.2)
      · exact ⟨next.1, more next.2⟩
    case inWhole rest =>
      have new : ∀ claim ∈ (rest bytes start).1, claim.IsTrue := fun _ => Section.Ensures.of_mem h
      split
      · split <;> rename_i eq <;> rw [eq] at new
        · exact ih trivial (more new)
        · exact ⟨h, more new⟩
      · exact ⟨h, old⟩
    case ended => exact ⟨h, old⟩

end Verified
