/-!
# Reading a file

Soundness never depends on which bytes were read. So all that is proved of a reader is what its result is
like if it succeeds: `Reader.Ensures`.
-/

namespace Verified

/-- A result or a cause of rejection, and how many bytes have been read. -/
inductive Outcome (α : Type)
  | ok (result : α) (offset : Nat)
  | rejected (cause : String) (offset : Nat)

/-- Reads from some offset on. -/
def Reader (α : Type) := ByteArray → Nat → Outcome α

namespace Reader

variable {α β σ : Type}

@[always_inline, inline] protected def pure (a : α) : Reader α := fun _ offset => .ok a offset

@[always_inline, inline] protected def bind (r : Reader α) (next : α → Reader β) : Reader β :=
  fun bytes offset =>
    match r bytes offset with
    | .ok a offset => next a bytes offset
    | .rejected cause offset => .rejected cause offset

@[always_inline] instance : Monad Reader where
  pure := Reader.pure
  bind := Reader.bind

@[inline] def reject (cause : String) : Reader α := fun _ offset => .rejected cause offset

/-- Rejects the file unless the condition holds. Only then is the cause computed. -/
@[macro_inline] def require (condition : Bool) (cause : String) : Reader Unit := fun _ offset =>
  match condition with
  | true => .ok () offset
  | false => .rejected cause offset

@[inline] def byte : Reader UInt8 := fun bytes offset =>
  if h : offset < bytes.size then .ok bytes[offset] (offset + 1)
  else .rejected "the file ends too soon" offset

/-- The size of the whole file, which bounds the rounds of any loop that reads a byte in each. -/
@[inline] def fileSize : Reader Nat := fun bytes offset => .ok bytes.size offset

/-- The offset of the first byte from `offset` on that has no top bit. It passes at most `more` bytes. -/
def lastByte (bytes : ByteArray) (offset : Nat) : (more : Nat) → Nat
  | 0 => offset
  | more + 1 => if bytes[offset]?.any (· ≥ 128) then lastByte bytes (offset + 1) more else offset

/-- Appends the low seven bits of `count` bytes to `high`, the last byte first. -/
def joinBytes (bytes : ByteArray) (offset : Nat) (high : UInt64) : (count : Nat) → UInt64
  | 0 => high
  | count + 1 => joinBytes bytes offset (high <<< 7 ||| (bytes.get! (offset + count) &&& 127).toUInt64) count

/-- A number of up to 63 bits: seven to a byte, the lowest first, and the top bit set if more follow. Its
loops are not readers, since a reader that is not inlined puts its outcome on the heap. -/
@[inline] def number : Reader Nat := fun bytes offset =>
  let b := if h : offset < bytes.size then bytes[offset] else 128
  if b < 128 then .ok b.toNat (offset + 1) else
    let last := lastByte bytes offset 9
    if last < bytes.size ∧ last < offset + 9 then
      .ok (joinBytes bytes offset 0 (last + 1 - offset)).toNat (last + 1)
    else .rejected (if last < offset + 9 then "the file ends too soon" else "a number is too long") last

/-- A number from 0 to `limit - 1`. -/
@[inline] def below (limit : Nat) (what : String) : Reader Nat := do
  let n ← number
  if n < limit then pure n else reject (what ++ " is out of range")

/-- A number with a sign: 0, -1, 1, -2, .. are written 0, 1, 2, 3, .. -/
@[inline] def signed : Reader Int := do
  let n ← number
  pure (if n % 2 = 0 then Int.ofNat (n / 2) else Int.negSucc (n / 2))

/-- One of the `earlier` steps, counted back from the last. -/
@[inline] def reference (earlier : Array α) : Reader α := do
  let back ← number
  if h : back < earlier.size then pure earlier[earlier.size - 1 - back]
  else reject "a reference to a step is out of range"

/-- Runs `body` this many times. -/
@[specialize] def times (body : σ → Reader σ) : (count : Nat) → σ → Reader σ
  | 0, state => pure state
  | count + 1, state => do times body count (← body state)

/-- A count, and then that many items. -/
@[inline] def list (item : σ → Reader σ) (state : σ) : Reader σ := do times item (← number) state

@[specialize] def loopFor (body : σ → Reader (σ ⊕ α)) : (rounds : Nat) → σ → Reader α
  | 0, _ => reject "the file ends too soon"
  | rounds + 1, state => do
    match ← body state with
    | .inl state => loopFor body rounds state
    | .inr result => pure result

/-- Runs `body` until it gives a result. Each round but the last must read a byte. -/
@[inline] def loop (body : σ → Reader (σ ⊕ α)) (state : σ) : Reader α := do
  loopFor body ((← fileSize) + 1) state

/-- If the reader succeeds, on any bytes, its result has this property. -/
structure Ensures (r : Reader α) (P : α → Prop) : Prop where
  of_ok : ∀ {bytes offset a after}, r bytes offset = .ok a after → P a

namespace Ensures

variable {r : Reader α} {P Q : α → Prop} {R : β → Prop}

theorem any : r.Ensures fun _ => True := ⟨fun _ => trivial⟩

theorem mono (h : r.Ensures P) (imp : ∀ a, P a → Q a) : r.Ensures Q := ⟨fun ok => imp _ (h.of_ok ok)⟩

theorem and (p : r.Ensures P) (q : r.Ensures Q) : r.Ensures fun a => P a ∧ Q a :=
  ⟨fun ok => ⟨p.of_ok ok, q.of_ok ok⟩⟩

theorem pure {a : α} (h : P a) : (Pure.pure a : Reader α).Ensures P := ⟨fun ok => by cases ok; exact h⟩

theorem reject {cause : String} : (reject cause : Reader α).Ensures P := ⟨fun ok => by cases ok⟩

theorem bind {next : α → Reader β} (first : r.Ensures P) (rest : ∀ a, P a → (next a).Ensures R) :
    (r >>= next).Ensures R := by
  refine ⟨fun {bytes offset b after} (ok : Reader.bind r next bytes offset = _) => ?_⟩
  unfold Reader.bind at ok
  split at ok
  · exact (rest _ (first.of_ok ‹_›)).of_ok ok
  · cases ok

/-- Passes over a reader whose result may be anything. -/
theorem skip {next : α → Reader β} (rest : ∀ a, (next a).Ensures R) : (r >>= next).Ensures R :=
  any.bind fun a _ => rest a

/-- Passes over a `require`, and learns its condition. -/
theorem require {condition : Bool} {cause : String} {next : Unit → Reader β}
    (rest : condition = true → (next ()).Ensures R) : (require condition cause >>= next).Ensures R :=
  bind (P := fun _ => condition = true) ⟨fun ok => by cases condition <;> cases ok; rfl⟩ fun _ => rest

theorem ite {c : Prop} [Decidable c] {yes no : Reader α} (hyes : c → yes.Ensures P)
    (hno : ¬ c → no.Ensures P) : (if c then yes else no).Ensures P := by
  split
  · exact hyes ‹_›
  · exact hno ‹_›

end Ensures

theorem below_ensures {limit : Nat} {what : String} : (below limit what).Ensures (· < limit) :=
  .skip fun _ => .ite (fun h => .pure h) fun _ => .reject

theorem reference_ensures {earlier : Array α} : (reference earlier).Ensures (· ∈ earlier) := by
  refine .skip fun back => ?_
  split
  · exact .pure (Array.getElem_mem _)
  · exact .reject

/-- The invariant may depend on how many rounds are done. -/
theorem times_ensures_counted {body : σ → Reader σ} {count : Nat} {state : σ} (I : Nat → σ → Prop)
    (start : I 0 state) (keeps : ∀ done < count, ∀ s, I done s → (body s).Ensures (I (done + 1))) :
    (times body count state).Ensures (I count) := by
  induction count generalizing state I with
  | zero => exact .pure start
  | succ count ih =>
    exact (keeps 0 (by omega) _ start).bind fun _ h =>
      ih (fun done => I (done + 1)) h fun done _ => keeps (done + 1) (by omega)

theorem times_ensures {body : σ → Reader σ} {count : Nat} {state : σ} (I : σ → Prop) (start : I state)
    (keeps : ∀ s, I s → (body s).Ensures I) : (times body count state).Ensures I :=
  times_ensures_counted (fun _ => I) start fun _ _ => keeps

theorem list_ensures {item : σ → Reader σ} {state : σ} (I : σ → Prop) (start : I state)
    (keeps : ∀ s, I s → (item s).Ensures I) : (list item state).Ensures I :=
  .skip fun _ => times_ensures I start keeps

theorem loop_ensures {body : σ → Reader (σ ⊕ α)} {state : σ} {P : α → Prop} (I : σ → Prop) (start : I state)
    (keeps : ∀ s, I s → (body s).Ensures (Sum.elim I P)) : (loop body state).Ensures P := by
  refine .skip fun size => ?_
  generalize size + 1 = rounds
  induction rounds generalizing state with
  | zero => exact .reject
  | succ rounds ih =>
    exact (keeps _ start).bind fun | .inl _, h => ih h | .inr _, h => .pure h

end Reader

/-- Reads a part of a file. It gives the claims that it has verified, even if it then rejects the file. -/
def Section (Claim : Type) := ByteArray → Nat → Array Claim × Outcome Unit

/-- What one step of a section comes to. -/
inductive Step (σ Claim : Type)
  | next (state : σ)
  | claim (state : σ) (claim : Claim)
  | done

namespace Section

variable {α σ C D : Type}

/-- Reads the head of a section, and then the rest. -/
@[inline] def after (head : Reader α) (rest : α → Section C) : Section C := fun bytes offset =>
  match head bytes offset with
  | .ok a offset => rest a bytes offset
  | .rejected cause offset => (#[], .rejected cause offset)

@[specialize] def stepsFor (step : σ → Reader (Step σ C)) : (rounds : Nat) → σ → Array C → Section C
  | 0, _, claims, _, offset => (claims, .rejected "the file ends too soon" offset)
  | rounds + 1, state, claims, bytes, offset =>
    match step state bytes offset with
    | .ok (.next state) offset => stepsFor step rounds state claims bytes offset
    | .ok (.claim state claim) offset => stepsFor step rounds state (claims.push claim) bytes offset
    | .ok .done offset => (claims, .ok () offset)
    | .rejected cause offset => (claims, .rejected cause offset)

/-- Runs `step` until it is done. Each step must read a byte. -/
@[inline] def steps (step : σ → Reader (Step σ C)) (state : σ) : Section C := fun bytes offset =>
  stepsFor step (bytes.size + 1) state #[] bytes offset

def map (f : C → D) (s : Section C) : Section D := fun bytes offset =>
  let (claims, outcome) := s bytes offset
  (claims.map f, outcome)

/-- On any bytes, each claim that the section gives has this property. -/
structure Ensures (s : Section C) (P : C → Prop) : Prop where
  of_mem : ∀ {bytes offset claim}, claim ∈ (s bytes offset).1 → P claim

/-- The step keeps the invariant `I`, and its claim has the property `P`. -/
def _root_.Verified.Step.Keeps (I : σ → Prop) (P : C → Prop) : Step σ C → Prop
  | .next state => I state
  | .claim state claim => I state ∧ P claim
  | .done => True

variable {P : C → Prop}

theorem after_ensures {head : Reader α} {rest : α → Section C} {Q : α → Prop} (first : head.Ensures Q)
    (later : ∀ a, Q a → (rest a).Ensures P) : (after head rest).Ensures P := by
  refine ⟨fun mem => ?_⟩
  unfold after at mem
  split at mem
  · exact (later _ (first.of_ok ‹_›)).of_mem mem
  · simp at mem

theorem steps_ensures {step : σ → Reader (Step σ C)} {state : σ} (I : σ → Prop) (start : I state)
    (keeps : ∀ s, I s → (step s).Ensures (Step.Keeps I P)) : (steps step state).Ensures P := by
  suffices ∀ rounds state claims bytes offset, I state → (∀ c ∈ claims, P c) →
      ∀ c ∈ (stepsFor step rounds state claims bytes offset).1, P c from
    ⟨this _ _ _ _ _ start (by simp) _⟩
  intro rounds state claims bytes offset
  fun_induction stepsFor step rounds state claims bytes offset with
  | case2 _ _ _ _ _ _ _ ok ih => exact fun h => ih ((keeps _ h).of_ok ok)
  | case3 _ _ _ _ _ _ _ _ ok ih =>
    intro h old
    have ⟨h, new⟩ := (keeps _ h).of_ok ok
    exact ih h (by grind)
  | _ => exact fun _ old => old

theorem map_ensures {f : C → D} {s : Section C} {Q : D → Prop} (h : s.Ensures P) (imp : ∀ c, P c → Q (f c)) :
    (s.map f).Ensures Q := by
  refine ⟨fun mem => ?_⟩
  have ⟨c, mem, eq⟩ := Array.mem_map.mp mem
  exact eq ▸ imp c (h.of_mem mem)

end Section

end Verified
