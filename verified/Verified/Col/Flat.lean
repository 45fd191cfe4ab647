import Verified.Input

/-! # Loops that allocate nothing

Lean puts a loop's state on the heap, and each machine word in it once more. Arguments stay in registers.
-/

namespace Verified

open Reader

/-- A state that can be passed as four arguments. -/
class Flat (σ : Type) (α β γ δ : outParam Type) where
  pack : α → β → γ → δ → σ
  unpack : {ρ : Type} → σ → (α → β → γ → δ → ρ) → ρ
  unpack_pack : ∀ {ρ : Type} (state : σ) (use : σ → ρ),
    unpack state (fun a b c d => use (pack a b c d)) = use state

variable {σ α β γ δ ρ : Type} [Flat σ α β γ δ]

@[specialize] def Reader.timesThen (item : σ → Reader σ) (finish : σ → Reader ρ) :
    (count : Nat) → α → β → γ → δ → Reader ρ
  | 0, a, b, c, d => finish (Flat.pack a b c d)
  | count + 1, a, b, c, d => do Flat.unpack (← item (Flat.pack a b c d)) (timesThen item finish count)

/-- The same as `list item state >>= finish`. -/
@[inline] def Reader.listThen (item : σ → Reader σ) (state : σ) (finish : σ → Reader ρ) : Reader ρ := do
  let count ← number
  Flat.unpack state (timesThen item finish count)

theorem Reader.listThen_ensures {item : σ → Reader σ} {state : σ} {finish : σ → Reader ρ} {P : ρ → Prop}
    (I : σ → Prop) (start : I state) (keeps : ∀ s, I s → (item s).Ensures I)
    (ends : ∀ s, I s → (finish s).Ensures P) : (listThen item state finish).Ensures P := by
  refine .skip fun count => ?_
  induction count generalizing state with
  | zero => exact Flat.unpack_pack state finish ▸ ends state start
  | succ count ih =>
    exact Flat.unpack_pack state (fun s => item s >>= (Flat.unpack · (timesThen item finish count))) ▸
      (keeps state start).bind fun _ => ih

end Verified
