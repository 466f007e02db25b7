// Makes an element like its fresh copy, in place. Children are matched by id, and else in order.
// The elements in the set `frozen` stay as they are.
"use strict";

function patch(old, fresh, frozen) {
  if (frozen.has(old) || old.isEqualNode(fresh)) return;
  if (old.nodeType !== Node.ELEMENT_NODE) return void (old.nodeValue = fresh.nodeValue);
  for (const name of new Set([...old.getAttributeNames(), ...fresh.getAttributeNames()])) {
    const value = fresh.getAttribute(name);
    if (name === "open" || value === old.getAttribute(name)) continue;
    if (value === null) old.removeAttribute(name);
    else old.setAttribute(name, value);
  }
  patchChildren(old, [...fresh.childNodes], frozen);
}

function patchChildren(parent, wanted, frozen) {
  const keyOf = (node) => `${node.nodeName}#${node.getAttribute?.("id") ?? ""}`;
  const spare = new Map();
  for (const node of [...parent.childNodes].reverse()) {
    if (!spare.has(keyOf(node))) spare.set(keyOf(node), []);
    spare.get(keyOf(node)).push(node);
  }
  const nodes = wanted.map((fresh) => {
    const old = spare.get(keyOf(fresh))?.pop();
    if (old) patch(old, fresh, frozen);
    return old ?? fresh;
  });
  for (const left of spare.values()) left.forEach((node) => node.remove());
  // Moving an element would take its focus away, so the others move around that one.
  let next = null;
  for (const node of nodes.reverse()) {
    const isInPlace = node.parentNode === parent && node.nextSibling === next;
    if (!isInPlace && node.parentNode === parent && node.contains(document.activeElement)) {
      while (node.nextSibling && node.nextSibling !== next) parent.insertBefore(node.nextSibling, node);
    } else if (!isInPlace) parent.insertBefore(node, next);
    next = node;
  }
}
