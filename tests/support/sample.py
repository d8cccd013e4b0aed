"""The pages of a small book that has one of each thing that the theme styles."""

LONG_SUM = " + ".join(f"x_{{{i}}}" for i in range(30))
CHAPTER = rf"""
# Salt & \<pepper\>

A formula with no place to break, ${{{LONG_SUM}}}$, within a line.

Take $a$, $b$, $c$, and ($d$) or $e$ alone.

```python
total = 1 + 2
```

```pycon
>>> total = 1 + 2
>>> total
3
```

:::{{prf:theorem}} First
:label: first
It holds.

$$
{{{LONG_SUM}}}
$$ (long-sum)
:::

:::{{prf:proof}}
It is *plain*.
:::

:::{{prf:theorem}} Second
:label: second
So does this.
:::

:::{{prf:proof}}
:class: dropdown
It follows from

$$
a = b.
$$ (folded-step)
:::

:::{{exercise}} Try
:label: ex-try
Do it.
:::

:::{{solution}} ex-try
:class: dropdown
Like so.
:::

## Wide things

A {{term}}`pinch` has the mass $\mu$, and the slope is $-\tfrac15$.

$$
a + b + c + d + e + f = 1, \qquad g + h + i + j + k = 2
$$ (clauses)

$$
\begin{{aligned}}
a &= b + c + d + e + f + g + h && \text{{by the first rule}} \\
&= 0
\end{{aligned}}
$$ (steps)

| Seasoning | Temperature | Concentration | Granularity | Provenance | Mass $\mu$ |
|---|---|---|---|---|---|
| pepper | 20 | 0.5 | coarse | Kerala | 17 |
"""
OPENING = """
# Opening

See {eq}`folded-step`, {prf:ref}`second` and "a {term}`dash`" & \\<no\\> more.
"""
GLOSSARY = r"""
# Glossary

:::{table}
:class: notation

| Symbol | Meaning |
|---|---|
| $\mu$ | a mass |
| $e$ | anything |
| $\omega$ | nothing that the book uses |
:::

```{glossary}
pinch
dash
  As much as two fingers hold, about $\mu$.

peck
  A word that the book never uses.
```
"""
PAGES = {"opening": OPENING, "sample": CHAPTER, "glossary": GLOSSARY}
