// Who helps whom: the best resolvers, and the askers whom they helped most.

import { totals } from "./data.js";
import { count } from "./format.js";
import { interleavedTies, tiesOfKind } from "./graph-neighbours.js";
import { nodesOfKind } from "./graph-store.js";
import { networkMap, restOfList, strongestTies } from "./map.js";

export function helpNetwork() {
  return networkMap("Who helps whom", "User", () => {
    const ranked = nodesOfKind("User").filter(({ record }) => record?.rank);
    return {
      isCore: (node) => node.record?.rank,
      inward: ["HELPED.out", "HELPED.in"],
      first: (frame) => firstHelpers(ranked, Math.round(1.4 * frame.nodes)),
      ...restOfList(ranked, "HELPED", ["resolver", "resolvers"]),
      caption: ({ places }) => {
        const drawn = [...places.keys()].filter(({ kind }) => kind === "User").length;
        return [
          "Arrows run from helper to asker. Size shows score, and pale means none. ",
          `Drawn: ${drawn} of ${count(totals.people, "person", "people")}, each with their strongest ties.`,
        ];
      },
    };
  });
}

function firstHelpers(ranked, most) {
  const best = ranked.slice(0, most / 2);
  const theirs = best.map((person) =>
    tiesOfKind(person, "HELPED.out").filter(({ to }) => !best.includes(to)),
  );
  const toAskers = interleavedTies(theirs, most - best.length);
  return [[...strongestTies("HELPED", best), ...toAskers], best];
}
