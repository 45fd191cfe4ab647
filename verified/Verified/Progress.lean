import Verified.Input

/-! # Reading that can go on when more bytes have come -/

namespace Verified

/-- How far a reader has come. If it was rejected for want of bytes, it can go on with `state`, from the
offset `restart`. -/
structure Progress (σ Claim : Type) where
  claims : Array Claim
  state : σ
  restart : Nat
  outcome : Outcome Unit

namespace Progress

variable {σ τ C D : Type}

def Sound (p : Progress σ C) (I : σ → Prop) (P : C → Prop) : Prop := I p.state ∧ ∀ claim ∈ p.claims, P claim

def map (f : σ → τ) (g : C → D) : Progress σ C → Progress τ D
  | ⟨claims, state, restart, outcome⟩ => ⟨claims.map g, f state, restart, outcome⟩

theorem Sound.map {p : Progress σ C} {I : σ → Prop} {P : C → Prop} {J : τ → Prop} {Q : D → Prop} {f : σ → τ}
    {g : C → D} (h : p.Sound I P) (state : ∀ s, I s → J (f s)) (claim : ∀ c, P c → Q (g c)) :
    (p.map f g).Sound J Q :=
  ⟨state _ h.1, Array.forall_mem_map.mpr fun c mem => claim c (h.2 c mem)⟩

end Progress

end Verified
