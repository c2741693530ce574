import type { ComponentChildren } from "preact";

interface CardProps {
  title: string;
  id?: string;
  class?: string;
  note?: string;
  actions?: ComponentChildren;
  children?: ComponentChildren;
}

export function Card({ title, id, class: extra = "", note, actions, children }: CardProps) {
  return (
    <section id={id} class={`card ${extra}`} aria-label={title}>
      <div class="card-head">
        <h2>{title}</h2>
        {note && <p class="muted">{note}</p>}
        {actions && <div class="toolbar">{actions}</div>}
      </div>
      {children}
    </section>
  );
}
