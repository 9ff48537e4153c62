const naturalOrder = new Intl.Collator('en', { numeric: true });

/** In the order that people count: 2 before 10. Plain order settles names that count alike, such as 01 and 1. */
export function compareNames(a: string, b: string): number {
  return a === b ? 0 : naturalOrder.compare(a, b) || (a < b ? -1 : 1);
}
