import Verified.Connect4.Theory.Reachable

/-! The rule "earlier position": positions with the same future, or mirrored ones, have the same score. -/
namespace Verified.Connect4

/-- A map of the cells that is its own inverse, and keeps rows, columns and lines. -/
structure Symmetry (σ : Cell → Cell) : Prop where
  twice : ∀ c, σ (σ c) = c
  row : ∀ c, (σ c).y = c.y
  column : ∀ c e, c.x = e.x → (σ c).x = (σ e).x
  lines : ∀ S : Cell → Prop, LineIn (fun c => S (σ c)) → LineIn S

theorem Symmetry.eq_iff {σ : Cell → Cell} (sym : Symmetry σ) {c e : Cell} : σ c = e ↔ c = σ e :=
  ⟨fun h => by rw [← h, sym.twice], fun h => by rw [h, sym.twice]⟩

theorem Symmetry.id : Symmetry id := ⟨fun _ => rfl, fun _ => rfl, fun _ _ h => h, fun _ h => h⟩

namespace Board

/-- The mirror image of a cell. -/
def mirror (b : Board) (c : Cell) : Cell := ⟨b.width - 1 - c.x, c.y⟩

theorem symmetry_mirror (b : Board) : Symmetry b.mirror where
  twice c := by ext <;> simp [mirror]; omega
  row _ := rfl
  column := by simp +contextual [mirror]
  lines := by
    intro S ⟨c, d, hd, all⟩
    have image : ∀ e, (∃ f ∈ line c d, b.mirror f = e) → S e := by grind
    -- An upright line keeps its first cell. Any other now begins at the image of its last.
    by_cases upright : d.x = 0
    · refine ⟨b.mirror c, d, hd, fun e he => image e ?_⟩
      simp only [line, List.mem_cons, List.not_mem_nil, or_false, exists_eq_or_imp, exists_eq_left] at he ⊢
      rcases he with rfl | rfl | rfl | rfl <;> simp [mirror, Cell.ext_iff] <;> omega
    · refine ⟨b.mirror (c + d + d + d), ⟨d.x, -d.y⟩, by grind [directions], fun e he => image e ?_⟩
      simp only [line, List.mem_cons, List.not_mem_nil, or_false, exists_eq_or_imp, exists_eq_left] at he ⊢
      rcases he with rfl | rfl | rfl | rfl <;> simp [mirror, Cell.ext_iff] <;> omega

/-- What matters of a player's `tokens`: their reachable threats, and those tokens that lie in a line of only
their tokens and reachable cells other than their threats. -/
def Matters (b : Board) (p : Position) (tokens : List Cell) (e : Cell) : Prop :=
  (b.Threat p tokens e ∧ b.Reachable p e) ∨
  (e ∈ tokens ∧ ∃ c, ∃ d ∈ directions, e ∈ line c d ∧
    ∀ f ∈ line c d, f ∈ tokens ∨ (b.Reachable p f ∧ ¬b.Threat p tokens f))

/-- `q` has the future of `p`, moved by `σ`. -/
structure SameFuture (b : Board) (σ : Cell → Cell) (p q : Position) : Prop where
  left : b.left p = b.left q
  empty : ∀ c, b.Empty p c ↔ b.Empty q (σ c)
  reachable : ∀ c, b.Reachable p c ↔ b.Reachable q (σ c)
  mover : ∀ c, b.Matters p p.mover c ↔ b.Matters q q.mover (σ c)
  waiter : ∀ c, b.Matters p p.waiter c ↔ b.Matters q q.waiter (σ c)

/-- The same sets of cells within `R` give a line to the tokens `s` and, moved by `σ`, to the tokens `t`. -/
def SameLines (σ : Cell → Cell) (R : Cell → Prop) (s t : List Cell) : Prop :=
  ∀ X : Cell → Prop, (∀ c, X c → R c) →
    (LineIn (fun c => c ∈ s ∨ X c) ↔ LineIn (fun c => c ∈ t ∨ X (σ c)))

variable {b : Board} {σ : Cell → Cell} {p q : Position} {s t : List Cell}

/-- A line either passes through a threat, which wins by itself, or has only tokens that matter. -/
theorem line_of_matters (sym : Symmetry σ) (empty : ∀ c, b.Empty p c ↔ b.Empty q (σ c))
    (hs : ∀ c ∈ s, ¬b.Empty p c) (ht : ∀ c ∈ t, ¬b.Empty q c)
    (matters : ∀ c, b.Matters p s c → b.Matters q t (σ c)) {X : Cell → Prop}
    (reachable : ∀ c, X c → b.Reachable p c) (h : LineIn fun c => c ∈ s ∨ X c) :
    LineIn fun c => c ∈ t ∨ X (σ c) := by
  by_cases threat : ∃ e, X e ∧ b.Threat p s e
  · have ⟨e, mem, threat⟩ := threat
    rcases matters e (.inl ⟨threat, reachable e mem⟩) with image | image
    · exact (hasLine_iff.1 image.1.2).mono (by grind [sym.twice])
    · exact (ht _ image.1 ((empty e).1 threat.1)).elim
  · have ⟨c, d, hd, all⟩ := h
    refine sym.lines _ ⟨c, d, hd, fun e he => (all e he).imp (fun token => ?_) (by simp [sym.twice])⟩
    rcases matters e (.inr ⟨token, c, d, hd, he, by grind⟩) with image | image
    · exact (hs e token ((empty e).2 image.1.1)).elim
    · exact image.1

theorem sameLines_of_matters (sym : Symmetry σ) (same : b.SameFuture σ p q)
    (hs : ∀ c ∈ s, ¬b.Empty p c) (ht : ∀ c ∈ t, ¬b.Empty q c)
    (matters : ∀ c, b.Matters p s c ↔ b.Matters q t (σ c)) : SameLines σ (b.Reachable p) s t := by
  refine fun X sub => ⟨line_of_matters sym same.empty hs ht (fun c => (matters c).1) sub, fun h => ?_⟩
  simpa only [sym.twice] using line_of_matters (b := b) (p := q) (q := p) sym
    (by simp [same.empty, sym.twice]) ht hs (by simp [matters, sym.twice])
    (fun c h => by simpa [same.reachable, sym.twice] using sub _ h) h

theorem SameLines.hasLine {R : Cell → Prop} (h : SameLines σ R s t) : HasLine s ↔ HasLine t := by
  simpa [hasLine_iff] using h (fun _ => False) (by simp)

theorem SameLines.cons {R : Cell → Prop} {c : Cell} (h : SameLines σ R s t) (sym : Symmetry σ) (mem : R c) :
    SameLines σ R (c :: s) (σ c :: t) := by
  intro X sub
  simpa [sym.eq_iff, or_assoc, or_left_comm] using h (fun e => e = c ∨ X e) (by grind)

theorem playable_image (sym : Symmetry σ) (empty : ∀ c, b.Empty p c ↔ b.Empty q (σ c)) {c : Cell}
    (move : b.Playable p c) : b.Playable q (σ c) := by
  refine ⟨(empty c).1 move.1, fun e he column => ?_⟩
  simpa [sym.row] using
    move.2 (σ e) (by simpa [empty, sym.twice]) (by simpa [sym.twice] using sym.column _ _ column)

/-- The rest of a game depends only on the empty cells, and on which reachable ones would give a line. -/
theorem score_eq_of_sameLines (sym : Symmetry σ) {R : Cell → Prop} (left : b.left p = b.left q)
    (empty : ∀ c, b.Empty p c ↔ b.Empty q (σ c)) (reachable : ¬HasLine p.waiter → ∀ c, b.Reachable p c → R c)
    (mover : SameLines σ R p.mover q.mover) (waiter : SameLines σ R p.waiter q.waiter) :
    b.score p = b.score q := by
  induction p using b.play_induction generalizing q with | _ p ih
  by_cases won : HasLine p.waiter
  · rw [score_won won, score_won (waiter.hasLine.1 won), left]
  have on := mt waiter.hasLine.2 won
  have next : ∀ c, b.Playable p c → b.score (p.place c) = b.score (q.place (σ c)) := fun c move => by
    have := left_place move.1
    have := left_place ((empty c).1 move.1)
    exact ih _ (by omega) (by omega) (by simp [empty, sym.eq_iff, sym.twice])
      (fun on e h => reachable won e (h.of_place on)) waiter (mover.cons sym (reachable won c move.reachable))
  apply Int.le_antisymm
  · refine score_le won (fun _ => by rw [score_full on (by omega)]; omega) fun c move => ?_
    exact next c move ▸ le_score on (playable_image sym empty move)
  · refine score_le on (fun _ => by rw [score_full won (by omega)]; omega) fun c move => ?_
    have move : b.Playable p (σ c) := playable_image sym (by simp [empty, sym.twice]) move
    simpa [next _ move, sym.twice] using le_score won move

/-- The rule "earlier position". -/
theorem SameFuture.score_eq (same : b.SameFuture σ p q) (sym : Symmetry σ) : b.score p = b.score q :=
  score_eq_of_sameLines sym same.left same.empty (fun _ _ h => h)
    (sameLines_of_matters sym same (by grind [Empty]) (by grind [Empty]) same.mover)
    (sameLines_of_matters sym same (by grind [Empty]) (by grind [Empty]) same.waiter)

end Board
end Verified.Connect4
