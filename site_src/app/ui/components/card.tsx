import type { ComponentChildren } from "preact";

interface CardProps {
  title: string;
  note?: string;
  actions?: ComponentChildren;
  children?: ComponentChildren;
}

export function Card({ title, note, actions, children }: CardProps) {
  return (
    <section class="card" aria-label={title}>
      <div class="card-head">
        <h2 tabIndex={-1}>{title}</h2>
        {note && <p class="muted">{note}</p>}
        {actions && <div class="toolbar">{actions}</div>}
      </div>
      {children}
    </section>
  );
}
