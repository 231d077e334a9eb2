// Problems with the effect, notices, and questions.
import { CircleCheck, CircleX, TriangleAlert, X } from 'lucide-preact';
import { errors, warnings } from '../model/document.js';
import { dismiss, notices, question } from '../model/notices.js';
import { showInJson } from '../model/workspace.js';
import { Button, IconButton } from '../ui/buttons.js';
import { Dialog } from '../ui/dialog.js';

const ICONS = { success: CircleCheck, warning: TriangleAlert, error: CircleX };
const MOST_PROBLEMS = 50;

export function Problems() {
  const faults = [...errors.value, ...warnings.value].slice(0, MOST_PROBLEMS);

  return (
    <section class="problems" aria-label="Problems" aria-live="polite">
      {errors.value.length > 0 && <p class="error">The last good effect keeps playing until this is put right.</p>}
      {faults.map((fault) => {
        const tone = errors.value.includes(fault) ? 'error' : 'warning';
        const Icon = ICONS[tone];
        return (
          <button key={fault.message} type="button" onClick={() => showInJson(fault)}>
            <Icon size={14} class={tone} />
            <span>
              <code>{fault.path || `line ${fault.line ?? 1}`}</code> {fault.reason}
            </span>
          </button>
        );
      })}
    </section>
  );
}

export function Notices() {
  return (
    <div class="notices" role="status">
      {notices.value.map((notice) => {
        const Icon = ICONS[notice.tone];
        return (
          <div key={notice.title} class="notice">
            <Icon size={16} class={notice.tone} />
            <div>
              <strong>{notice.title}</strong>
              {notice.details.map((detail) => (
                <p key={detail}>{detail}</p>
              ))}
            </div>
            <IconButton icon={X} label="Dismiss" tip="" onClick={() => dismiss(notice)} />
          </div>
        );
      })}
    </div>
  );
}

export function Question() {
  if (!question.value) return null;
  const { title, message, answers, reply } = question.value;
  return (
    <Dialog title={title} onClose={() => reply(undefined)}>
      <p class="message">{message}</p>
      <footer>
        {answers.map((answer) => (
          <Button key={answer} label={answer} onClick={() => reply(answer)} />
        ))}
        {/* Every question is about a risk, so the answer that Enter gives is the one that changes nothing. */}
        <Button label="Cancel" class="primary" autofocus onClick={() => reply(undefined)} />
      </footer>
    </Dialog>
  );
}
