import Verified.Col.Games
import Verified.Col.Value

/-! # Values as games: their options, and their order -/

namespace Verified.Col

open Game

variable {m l : Int} {e : Nat}

theorem number_neg (m : Int) (e : Nat) : number (-m) e = (number m e).neg := by
  induction e generalizing m with
  | zero =>
    simp only [number]
    fun_induction integer m <;> rw [integer] <;> simp only [neg, List.map] <;> grind
  | succ e ih =>
    simp only [number]
    split <;> split <;> (try simp only [neg, List.map]) <;> simp only [← ih] <;> grind

theorem left_number (m : Int) (e : Nat) : (number m e).left = (leftOptionAt m e).toList.map (number · e) := by
  fun_induction leftOptionAt m e with
  | case1 m h => simp only [number]; rw [integer]; simp [h, left]
  | case2 m h => simp only [number]; rw [integer]; simp only [h, if_false]; split <;> rfl
  | case3 m e h ih => cases eq : leftOptionAt (m / 2) e <;> simp [number, h, ih, eq]
  | case4 m e h => simp only [number, h, if_false]; simp [left]; omega

/-- A left option is lower by at least each power of two, up to 1, that divides the number. -/
theorem leftOptionAt_le (h : leftOptionAt m e = some l) {k : Nat} (small : k ≤ e) (divides : 2 ^ k ∣ m) :
    l + 2 ^ k ≤ m := by
  induction e generalizing m l k with
  | zero => grind [leftOptionAt]
  | succ e ih =>
    simp only [leftOptionAt] at h
    obtain ⟨q, rfl⟩ := divides
    split at h
    · obtain ⟨half, eq, rfl⟩ := Option.map_eq_some_iff.mp h
      cases k with
      | zero => have := ih eq (Nat.zero_le _) (by simp); omega
      | succ k => have := ih eq (k := k) (by omega) ⟨q, by grind⟩; grind
    · cases k with
      | zero => grind
      | succ k => have : 2 ^ (k + 1) * q = 2 * (2 ^ k * q) := by grind
                  omega

theorem leftOptionAt_lt (h : leftOptionAt m e = some l) : l < m := by
  have := leftOptionAt_le h (Nat.zero_le _) (by simp)
  omega

theorem leftOptionAt_integer (h : m ≤ 0) : leftOptionAt (2 ^ e * m) e = none := by
  induction e with
  | zero => grind [leftOptionAt]
  | succ e ih =>
    rw [show 2 ^ (e + 1) * m = 2 * (2 ^ e * m) by grind]
    simp [leftOptionAt, ih]

/-- Between two numbers lies an option of one of them. -/
theorem leftOptionAt_between {x y : Int} (lt : x < y) :
    (∃ l, leftOptionAt y e = some l ∧ x ≤ l) ∨ ∃ l, leftOptionAt (-x) e = some l ∧ -y ≤ l := by
  induction e generalizing x y with
  | zero => simp [leftOptionAt, and_assoc]; omega
  | succ e ih =>
    have := @ih (x / 2) (y / 2)
    have : x % 2 = 0 → -x / 2 = -(x / 2) := by omega
    grind [leftOptionAt]

/-- The left option of a sum is no better than the left option in one of its terms. -/
theorem leftOptionAt_add {x y c : Int} (h : leftOptionAt (x + y) e = some c) :
    (∃ l, leftOptionAt x e = some l ∧ c ≤ l + y) ∨ ∃ l, leftOptionAt y e = some l ∧ c ≤ x + l := by
  induction e generalizing x y c with
  | zero => grind [leftOptionAt]
  | succ e ih =>
    have := leftOptionAt_lt h
    by_cases even : x % 2 = 0 ∧ y % 2 = 0
    · have : (x + y) % 2 = 0 ∧ (x + y) / 2 = x / 2 + y / 2 := by omega
      simp only [leftOptionAt, this, even, if_true, Option.map_eq_some_iff] at h ⊢
      obtain ⟨half, eq, rfl⟩ := h
      rcases ih eq with ⟨l, eq, _⟩ | ⟨l, eq, _⟩
      · exact .inl ⟨_, ⟨l, eq, rfl⟩, by omega⟩
      · exact .inr ⟨_, ⟨l, eq, rfl⟩, by omega⟩
    · by_cases odd : x % 2 = 0
      · exact .inr ⟨y - 1, if_neg (by omega), by omega⟩
      · exact .inl ⟨x - 1, if_neg odd, by omega⟩

theorem leftOption_integer {x : Int} (h : x ≤ 0) (whole : x % ONE = 0) : leftOption x = none := by
  rw [leftOption, show x = 2 ^ 48 * (x / ONE) by omega]
  exact leftOptionAt_integer (by omega)

theorem leftOption_le {x : Int} (h : leftOption x = some l) {k : Nat} (small : k ≤ 48) (divides : 2 ^ k ∣ x) :
    l + 2 ^ k ≤ x := leftOptionAt_le (by rwa [leftOption] at h) small divides

namespace Value

variable {a b c : Value}

def game (a : Value) : Game := ColValue.game ⟨a.number, 48, a.star⟩

/-- `l` is the left option of `a`. -/
def IsLeft (l a : Value) : Prop :=
  l.star = false ∧
    (a.star = true ∧ l.number = a.number ∨ a.star = false ∧ leftOption a.number = some l.number)

def IsRight (r a : Value) : Prop := IsLeft (-r) (-a)

@[simp] theorem neg_neg (a : Value) : - -a = a := by ext <;> simp

theorem game_neg (a : Value) : (-a).game = a.game.neg := by
  cases h : a.star <;> simp [game, ColValue.game, h, number_neg, neg]

theorem mem_left {g : Game} : g ∈ a.game.left ↔ ∃ l, IsLeft l a ∧ l.game = g := by
  have (P : Value → Prop) : (∃ l, P l) ↔ ∃ x star, P ⟨x, star⟩ := by grind [cases Value]
  cases h : a.star
  · simp [this, game, ColValue.game, h, IsLeft, left_number, leftOption]
  · simp [this, game, ColValue.game, h, IsLeft, left, @eq_comm _ g]

theorem mem_right {g : Game} : g ∈ a.game.right ↔ ∃ r, IsRight r a ∧ r.game = g := by
  rw [← a.neg_neg, game_neg, right_neg]
  simp only [List.mem_map, mem_left, IsRight, neg_neg]
  constructor
  · rintro ⟨_, ⟨l, h, rfl⟩, rfl⟩; exact ⟨-l, by simpa using h, game_neg l⟩
  · rintro ⟨r, h, rfl⟩; exact ⟨_, ⟨-r, h, rfl⟩, by rw [← game_neg, neg_neg]⟩

theorem IsLeft.smaller (h : IsLeft a b) : sizeOf a.game < sizeOf b.game :=
  left_smaller (mem_left.mpr ⟨a, h, rfl⟩)

theorem IsRight.smaller (h : IsRight a b) : sizeOf a.game < sizeOf b.game :=
  right_smaller (mem_right.mpr ⟨a, h, rfl⟩)

theorem IsLeft.not_le (h : IsLeft a b) : ¬ b ≤ a := by
  have := @leftOptionAt_lt b.number a.number 48
  grind [IsLeft, leftOption]

theorem IsRight.not_le (h : IsRight a b) : ¬ a ≤ b := by
  have := IsLeft.not_le h
  grind

theorem between (h : ¬ b ≤ a) : (∃ l, IsLeft l b ∧ a ≤ l) ∨ ∃ r, IsRight r a ∧ r ≤ b := by
  have asLeft (x : Int) (h : IsLeft ⟨x, false⟩ b ∧ a ≤ ⟨x, false⟩) : ∃ l, IsLeft l b ∧ a ≤ l := ⟨_, h⟩
  have asRight (x : Int) (h : IsRight ⟨x, false⟩ a ∧ ⟨x, false⟩ ≤ b) : ∃ r, IsRight r a ∧ r ≤ b := ⟨_, h⟩
  cases ha : a.star
  · cases hb : b.star
    · rcases @leftOptionAt_between 48 a.number b.number (by grind) with ⟨l, _⟩ | ⟨l, _⟩
      · exact .inl (asLeft l (by grind [IsLeft, leftOption]))
      · exact .inr (asRight (-l) (by simp [IsRight, IsLeft, leftOption]; grind))
    · exact .inl (asLeft b.number (by grind [IsLeft]))
  · exact .inr (asRight a.number (by grind [IsRight, IsLeft]))

/-- The order of values is that of games. -/
theorem game_le_game {a b : Value} : a.game.Le b.game ↔ a ≤ b := by
  have lefts (l) (h : IsLeft l a) := have := h.smaller; @game_le_game b l
  have rights (r) (h : IsRight r b) := have := h.smaller; @game_le_game r a
  rw [le_iff]
  simp only [mem_left, mem_right]
  constructor
  · refine fun ⟨noLeft, noRight⟩ => Classical.byContradiction fun h => ?_
    rcases between h with ⟨l, h, le⟩ | ⟨r, h, le⟩
    · exact noLeft _ ⟨l, h, rfl⟩ ((lefts l h).mpr le)
    · exact noRight _ ⟨r, h, rfl⟩ ((rights r h).mpr le)
  · refine fun le => ⟨?_, ?_⟩
    · rintro _ ⟨l, h, rfl⟩ wrong; exact h.not_le (le_trans le ((lefts l h).mp wrong))
    · rintro _ ⟨r, h, rfl⟩ wrong; exact h.not_le (le_trans ((rights r h).mp wrong) le)
termination_by sizeOf a.game + sizeOf b.game

theorem IsLeft.of_add (h : IsLeft c (a + b)) :
    (∃ l, IsLeft l a ∧ c ≤ l + b) ∨ ∃ l, IsLeft l b ∧ c ≤ a + l := by
  have := h.not_le
  cases ha : a.star
  · cases hb : b.star
    · rcases @leftOptionAt_add 48 a.number b.number c.number (by grind [IsLeft, leftOption])
        with ⟨l, _⟩ | ⟨l, _⟩
      · exact .inl ⟨⟨l, false⟩, by grind [IsLeft, leftOption]⟩
      · exact .inr ⟨⟨l, false⟩, by grind [IsLeft, leftOption]⟩
    · exact .inr ⟨⟨b.number, false⟩, by grind [IsLeft]⟩
  · exact .inl ⟨⟨a.number, false⟩, by grind [IsLeft]⟩

end Value

end Verified.Col
