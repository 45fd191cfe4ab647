import Verified.Strip.Placement

/-!
# Pairings grow

A pairing that keeps each unit, turns a ring by one unit, or turns the row round, pairs longer members too.
From 6 units on, each unit of a longer member lies to its image and to the ends as some unit of this one does.
-/

namespace Verified.Strips

/-- The placement is an automorphism of the member of length `n`, under which each vertex is swapped with
another or is adjacent to its image. -/
structure Pairs (S : Shape) (n : Nat) (p : Placement) : Prop where
  has : ∀ x, S.Has n x → S.Has n (p.image x)
  injective : ∀ x y, S.Has n x → S.Has n y → p.image x = p.image y → x = y
  adj : ∀ x y, S.Has n x → S.Has n y → (S.Adj n (p.image x) (p.image y) ↔ S.Adj n x y)
  paired : ∀ x, S.Has n x → p.image x ≠ x ∧ p.image (p.image x) = x ∨ S.Adj n x (p.image x)

/-- Of `n` units, `k` lies to its image under `f` and to the ends as, of `N` units, `K` does under `F`. -/
def Resembles (S : Shape) (n N : Nat) (f F : Nat → Nat) (k K : Nat) : Prop :=
  ((K = 0 ↔ k = 0) ∧ (K + 1 = N ↔ k + 1 = n) ∧ (F K = 0 ↔ f k = 0) ∧ (F K + 1 = N ↔ f k + 1 = n)) ∧
    (K = F K ↔ k = f k) ∧ (S.Follows N K (F K) ↔ S.Follows n k (f k)) ∧
    (S.Follows N (F K) K ↔ S.Follows n (f k) k) ∧ (f (f k) = k → F (F K) = K)

namespace Pairs
variable {S : Shape} {n N : Nat} {p : Placement} (h : Pairs S n p) (long : 6 ≤ n)
include h long

/-- The same orders within units and among the extras pair another member, if its units are moved alike. -/
theorem transfer (le : n ≤ N) (F : Nat → Nat) (backwards : Prop)
    (below : ∀ K < N, F K < N) (injective : ∀ K < N, ∀ K' < N, F K = F K' → K = K')
    (row : 0 < p.unit 2 ∧ p.unit 2 + 1 < n ∧
      (backwards ∧ p.unit 3 + 1 = p.unit 2 ∨ ¬ backwards ∧ p.unit 2 + 1 = p.unit 3))
    (follows : ∀ K < N, ∀ K' < N,
      S.Follows N (F K) (F K') ↔ backwards ∧ S.Follows N K' K ∨ ¬ backwards ∧ S.Follows N K K')
    (like : ∀ K < N, ∃ k < n, Resembles S n N p.unit F k K) : Pairs S N { p with unit := F } := by
  have short : S.Admits n := ⟨by omega, by omega⟩
  have longer : S.Admits N := ⟨by omega, by omega⟩
  have second {v} (hv : v < S.width) : S.Has n (.unit 2 v) := ⟨by omega, hv⟩
  have next v (hv : v < S.width) w (hw : w < S.width) :
      backwards ∧ S.next (p.within w) (p.within v) ∨ ¬ backwards ∧ S.next (p.within v) (p.within w) ↔
        S.next v w := by
    have := h.adj _ (.unit 3 w) (second hv) ⟨by omega, hw⟩
    rw [Placement.image, Placement.image, Shape.adj_inner (by omega) (by omega),
      Shape.adj_inner (by omega) (by omega)] at this
    clear follows like injective below h
    grind
  have toExtra K v x (has : S.Has N (.unit K v)) (hx : S.Has N (.extra x)) :
      S.toExtra (F K = 0) (F K + 1 = N) (p.within v) (p.extra x) ↔ S.toExtra (K = 0) (K + 1 = N) v x := by
    obtain ⟨k, hk, ends, -⟩ := like K has.1
    simp only [ends]; exact h.adj (.unit k v) (.extra x) ⟨hk, has.2⟩ hx
  refine ⟨fun | .unit K v, has => ⟨below K has.1, (h.has _ (second has.2)).2⟩
              | .extra x, has => h.has (.extra x) has,
    fun x y hx hy eq => ?_, fun x y hx hy => ?_, fun x has => ?_⟩
  · match x, y, eq with
    | .extra x, .extra y, eq => exact h.injective (.extra x) (.extra y) hx hy eq
    | .unit K v, .unit K' v', eq =>
      obtain ⟨units, within⟩ := Vertex.unit.inj eq
      rw [injective K hx.1 K' hy.1 units,
        (Vertex.unit.inj (h.injective _ _ (second hx.2) (second hy.2) (congrArg (Vertex.unit _) within))).2]
  · match x, y with
    | .extra x, .extra y => exact h.adj (.extra x) (.extra y) hx hy
    | .unit K v, .extra x => exact toExtra K v x hx hy
    | .extra x, .unit K v => exact toExtra K v x hy hx
    | .unit K v, .unit K' v' =>
      by_cases same : K = K'
      · subst same
        obtain ⟨k, hk, ends, -⟩ := like K hx.1
        have := h.adj (.unit k v) (.unit k v') ⟨hk, hx.2⟩ ⟨hk, hy.2⟩
        simpa only [Placement.image, Shape.adj_same short, Shape.adj_same longer, ends] using this
      · simp only [Placement.image, Shape.Adj, same, mt (injective K hx.1 K' hy.1) same, false_and, false_or,
          follows K hx.1 K' hy.1, follows K' hy.1 K hx.1, ← next v hx.2 v' hy.2, ← next v' hy.2 v hx.2]
        by_cases way : backwards <;> simp [way, or_comm]
  · match x with
    | .extra x => exact h.paired (.extra x) has
    | .unit K v =>
      obtain ⟨k, hk, ends, fixed, forth, back, twice⟩ := like K has.1
      refine (h.paired (.unit k v) ⟨hk, has.2⟩).imp ?_ ?_
      · simp only [Placement.image, ne_eq, Vertex.unit.injEq]
        exact fun ⟨moved, a, b⟩ => ⟨fun ⟨c, d⟩ => moved ⟨(fixed.1 c.symm).symm, d⟩, twice a, b⟩
      · simp only [Placement.image, Shape.Adj, ends, fixed, forth, back]; exact id

theorem keep (form : ∀ k < n, p.unit k = k) (more : Nat) : ∃ q, Pairs S (n + more) q := by
  refine ⟨_, h.transfer long (Nat.le_add_right n more) id False (fun _ => id) (fun _ _ _ _ => id) ?_
    (by simp) fun K _ => ?_⟩
  · simp [form 2 (by omega), form 3 (by omega)]; omega
  · obtain ⟨k, hk, _⟩ : ∃ k < n, K = 0 ∧ k = 0 ∨ K + 1 = n + more ∧ k + 1 = n ∨
        0 < K ∧ K + 1 < n + more ∧ k = 1 :=
      ⟨if K = 0 then 0 else if K + 1 = n + more then n - 1 else 1, by grind⟩
    refine ⟨k, hk, ?_⟩
    by_cases ring : S.isRing <;> simp [Resembles, Shape.Follows, form k hk, ring] <;> omega

theorem turn (ring : S.isRing) (form : ∀ k < n, Succeeds n k (p.unit k)) (more : Nat) :
    ∃ q, Pairs S (n + more) q := by
  obtain ⟨F, succ⟩ : ∃ F : Nat → Nat, ∀ K < n + more, Succeeds (n + more) K (F K) :=
    ⟨fun K => if K + 1 = n + more then 0 else K + 1, by grind [Succeeds]⟩
  unfold Succeeds at form succ
  refine ⟨_, h.transfer long (Nat.le_add_right n more) F False (fun K hK => ?_) (fun K hK K' hK' => ?_) ?_
    (fun K hK K' hK' => ?_) fun K hK => ?_⟩
  · have := succ K hK; omega
  · have := succ K hK; have := succ K' hK'; omega
  · have := form 2 (by omega); have := form 3 (by omega); simp; omega
  · have := succ K hK; have := succ K' hK'; simp [Shape.Follows, ring]; omega
  · obtain ⟨k, hk, _⟩ : ∃ k < n, K = 0 ∧ k = 0 ∨ n + more ≤ K + 2 ∧ k + more = K ∨
        0 < K ∧ K + 2 < n + more ∧ k = 1 :=
      ⟨if K = 0 then 0 else if n + more ≤ K + 2 then K - more else 1, by grind⟩
    have := succ K hK
    have := form k hk
    have := form (p.unit k) (by omega)
    refine ⟨k, hk, ?_⟩
    simp only [Resembles, Shape.Follows, ring, true_and]
    refine ⟨⟨?_, ?_, ?_, ?_⟩, ?_, ?_, ?_, ?_⟩ <;> omega

theorem mirror (form : ∀ k < n, p.unit k = n - 1 - k) (half : Nat) : ∃ q, Pairs S (n + 2 * half) q := by
  refine ⟨_, h.transfer long (Nat.le_add_right n _) (n + 2 * half - 1 - ·) True (by omega) (by omega) ?_
    (fun K _ K' _ => ?_) fun K _ => ?_⟩
  · simp [form 2 (by omega), form 3 (by omega)]; omega
  · by_cases ring : S.isRing <;> simp [Shape.Follows, ring] <;> omega
  · obtain ⟨k, hk, _⟩ : ∃ k < n, K = 0 ∧ k = 0 ∨ K + 1 = n + 2 * half ∧ k + 1 = n ∨
        n ≤ 2 * k + 2 ∧ 2 * k ≤ n ∧ K = k + half ∨
        0 < K ∧ K + 1 < n + 2 * half ∧ (2 * K + 2 < n + 2 * half ∨ n + 2 * half < 2 * K) ∧ k = 1 :=
      ⟨if K = 0 then 0 else if K + 1 = n + 2 * half then n - 1
        else if 2 * K + 2 < n + 2 * half ∨ n + 2 * half < 2 * K then 1 else K - half, by grind⟩
    refine ⟨k, hk, ?_⟩
    by_cases ring : S.isRing <;>
      simp only [Resembles, Shape.Follows, form k hk, ring, true_and, false_and, or_false] <;>
      refine ⟨⟨?_, ?_, ?_, ?_⟩, ?_, ?_, ?_, ?_⟩ <;> omega

end Pairs

end Verified.Strips
