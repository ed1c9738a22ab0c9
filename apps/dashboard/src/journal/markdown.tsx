import MarkdownIt, { type Token } from 'markdown-it';
import { type ComponentChildren, h } from 'preact';

// Raw HTML stays text, as it does by default.
const markdown = new MarkdownIt();

// A relative link could lead to this page with someone else's key in it.
markdown.validateLink = (url) => /^(https?|mailto):/i.test(url);

const link = (address: unknown, children: ComponentChildren) => (
  <a href={String(address)} target="_blank" rel="noreferrer">
    {children}
  </a>
);

function toLeaf(token: Token): ComponentChildren {
  const { type, tag, content, children } = token;
  // An image would be fetched from elsewhere.
  if (type === 'image') return link(token.attrGet('src'), content || 'An image');
  if (children) return toElements(children);
  if (type === 'softbreak' || type === 'hardbreak') return <br />;
  if (type === 'hr') return <hr />;
  if (type === 'code_inline') return <code>{content}</code>;
  return tag === 'code' ? <pre>{content}</pre> : content;
}

function toElement(opening: Token, children: ComponentChildren): ComponentChildren {
  const { tag, hidden } = opening;
  if (hidden) return children;
  if (tag === 'a') return link(opening.attrGet('href'), children);
  if (tag === 'ol') return <ol start={Number(opening.attrGet('start') ?? 1)}>{children}</ol>;
  // The page and the dialog have the first two levels of heading.
  return h(/^h\d$/.test(tag) ? `h${Math.min(Number(tag.slice(1)) + 2, 6)}` : tag, null, children);
}

function toElements(tokens: readonly Token[]): ComponentChildren[] {
  const rest = tokens.values();
  function untilClosed(): ComponentChildren[] {
    const elements: ComponentChildren[] = [];
    for (let next = rest.next(); !next.done && next.value.nesting >= 0; next = rest.next())
      elements.push(next.value.nesting > 0 ? toElement(next.value, untilClosed()) : toLeaf(next.value));
    return elements;
  }
  return untilClosed();
}

/** Markdown as elements. The page's content security policy lets no HTML be written into it. */
export const renderMarkdown = (text: string): ComponentChildren[] => toElements(markdown.parse(text, {}));
