/**
 * The first value of a field that will hold fractions, and never a default. An engine that first sees a whole number
 * there must change the object's shape later, and may then box every number that is stored in it.
 */
export const FRACTION = 0.5;
