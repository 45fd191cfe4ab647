import Verified.Col.Rules
import Verified.Col.Words

/-! # Ordinary steps -/

namespace Verified.Col

open Reader VertexSet

variable {S : Type} [VertexSet S] {G : Graph}

/-- Reads steps up to a zero byte. `conclude` reads the rest of each step 6, which adds no fact. -/
@[specialize] def steps {σ : Type} (t : Table S) (conclude : Array (Fact S) → σ → Reader σ) (state : σ) :
    Reader σ := reject "to come"

theorem steps_ensures {σ : Type} {t : Table S} {conclude : Array (Fact S) → σ → Reader σ} {state : σ}
    (ht : t.Represents G) (I : σ → Prop) (start : I state)
    (keeps : ∀ facts s, (∀ fact ∈ facts, fact.Holds G) → I s → (conclude facts s).Ensures I) :
    (steps t conclude state).Ensures I := sorry

end Verified.Col
