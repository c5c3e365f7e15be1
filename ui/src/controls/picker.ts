// What a picker offers, and how typing narrows that.
export interface Offer {
  name: string;
  /** A few quiet words after the name. */
  note?: string;
  chosen?: boolean;
  choose: () => void;
}

/** Gives the offers for what has been typed so far. */
export type Offers = (typed: string) => Offer[] | Promise<Offer[]>;

export function named<Item extends { name: string }>(offers: Item[], typed: string): Item[] {
  const sought = typed.toLocaleLowerCase();
  return offers.filter(({ name }) => name.toLocaleLowerCase().includes(sought));
}
