// What people call each category of memory.
import type { Category } from "../bindings";

export const CATEGORY_NAMES: Record<Category, string> = {
  identity: "About you",
  home: "Home",
  work: "Work",
  education: "Education",
  family: "Family",
  friends: "Friends",
  pets: "Pets",
  diet: "Food and diet",
  hobbies: "Hobbies",
  travel: "Travel",
  possessions: "Possessions",
  preferences: "Preferences",
  instructions: "Instructions",
  health: "Health",
  money: "Money",
  beliefs: "Beliefs",
  sexuality: "Sexuality",
  legal: "Legal trouble",
  address: "Street address",
};

export const CATEGORIES = Object.keys(CATEGORY_NAMES) as Category[];
