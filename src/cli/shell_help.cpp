// Shell completions and the man page, from the definition of the command line.
#include "cli/commands.h"

namespace ddlport::cli {
namespace {

std::string choicesOf(Text value) {
  return contains(value, '|') ? join(split(value, '|'), " ") : "";
}
bool takesPath(Text value) { return value == "PATH" || value == "FILE" || value == "[PATH...]"; }

/// Help text as it can stand in single quotes, and in zsh's brackets.
std::string plain(Text help) {
  std::string text(help.substr(0, help.find(';')));
  std::erase_if(text, [](char c) { return contains("'[]:${}\\", c); });
  return text;
}

std::string argumentsOf(const Command& command) {
  std::string words = choicesOf(command.arguments);
  if (command.name != "explain") return words;
  appendEach(words, diagnosticKinds(), " ",
             [&](const DiagnosticKind& kind) { words.append(kind.name); });
  return words;
}

std::string bash() {
  std::string out =
      "_ddlport() {\n  local word=${COMP_WORDS[COMP_CWORD]} before=${COMP_WORDS[COMP_CWORD-1]} "
      "flags= words=\n"
      "  if [[ $COMP_CWORD == 1 ]]; then\n    flags='--help --version' words='";
  appendEach(out, commands(), " ", [&](const Command& command) { out.append(command.name); });
  out.append("'\n  else\n    case ${COMP_WORDS[1]} in\n");
  for (const Command& command : commands()) {
    append(out, "      ", command.name, ")\n        words='", argumentsOf(command),
           "' flags='--help");
    for (const Option& option : optionsOf(command))
      append(out, ' ', join(split(option.flags, ','), " "));
    out.append("'\n        case $before in\n");
    for (const Option& option : optionsOf(command)) {
      if (contains(option.value, '|'))
        append(out, "          ", join(split(option.flags, ','), "|"), ") words='",
               choicesOf(option.value), "' ;;\n");
    }
    out.append("        esac ;;\n");
  }
  return out +
         "    esac\n  fi\n  [[ $word == -* ]] && words=$flags\n  mapfile -t COMPREPLY < <(compgen "
         "-W \"$words\" -- \"$word\")\n}\ncomplete -o default -F _ddlport ddlport\n";
}

std::string zsh() {
  std::string out = "#compdef ddlport\n\nif (( CURRENT == 2 )); then\n  local -a names=(\n";
  for (const Command& command : commands())
    append(out, "    '", command.name, ':', plain(command.summary), "'\n");
  out.append(
      "  )\n  _describe command names\n  return\nfi\nshift words\n(( CURRENT-- ))\ncase $words[1] "
      "in\n");
  for (const Command& command : commands()) {
    append(out, "  ", command.name, ") _arguments '--help[Print help]'");
    for (const Option& option : optionsOf(command)) {
      const std::string action = takesPath(option.value) ? "_files"
                                 : contains(option.value, '|')
                                     ? cat('(', choicesOf(option.value), ')')
                                     : " ";
      for (const Text flag : split(option.flags, ','))
        append(out, " \\\n    '*", flag, '[', plain(option.help), ']',
               option.value.empty() ? "" : ":value:" + action, '\'');
    }
    if (!command.arguments.empty())
      append(out, " \\\n    '*:argument:",
             takesPath(command.arguments) ? "_files" : cat('(', argumentsOf(command), ')'), '\'');
    out.append(" ;;\n");
  }
  return out + "esac\n";
}

std::string fish() {
  std::string out;
  for (const Command& command : commands()) {
    append(out, "complete -c ddlport -n __fish_use_subcommand -f -a ", command.name, " -d '",
           plain(command.summary), "'\n");
    const std::string start =
        cat("complete -c ddlport -n '__fish_seen_subcommand_from ", command.name, '\'');
    if (!takesPath(command.arguments)) append(out, start, " -f -a '", argumentsOf(command), "'\n");
    for (const Option& option : optionsOf(command)) {
      out.append(start);
      for (const Text flag : split(option.flags, ','))
        append(out, flag.starts_with("--") ? " -l " : " -s ",
               flag.substr(flag.find_first_not_of('-')));
      append(out,
             option.value.empty()      ? ""
             : takesPath(option.value) ? " -r"
                                       : cat(" -x -a '", choicesOf(option.value), '\''),
             " -d '", plain(option.help), "'\n");
    }
  }
  return out;
}

std::string roff(Text text) {
  std::string out = "\\&";
  for (const char c : text) append(out, c == '-' || c == '\\' ? "\\" : "", c);
  return out;
}

}  // namespace

std::string completions(Text shell) {
  return shell == "bash" ? bash() : shell == "zsh" ? zsh() : fish();
}

std::string manPage() {
  std::string out =
      cat(".TH DDLPORT 1 \"\" \"ddlport ", version(), "\"\n.SH NAME\nddlport \\- ", kAbout,
          "\n.SH SYNOPSIS\n.B ddlport\n.I COMMAND\n[OPTION...] [ARGUMENT...]\n.SH COMMANDS\n");
  for (const Command& command : commands())
    append(out, ".TP\n\\fB", command.name, "\\fR ", roff(command.arguments), '\n',
           roff(command.summary), ".\n");
  out.append(".SH OPTIONS\n");
  for (const Option& option : optionsOf(commands()[0])) {
    append(out, ".TP\n\\fB", roff(join(split(option.flags, ','), ", ")), "\\fR \\fI",
           roff(option.value), "\\fR\n", roff(option.help),
           option.initial.empty() ? "" : cat("; default ", roff(option.initial)), ".\n");
  }
  append(out, ".SH EXIT STATUS\n", roff(kExitStatus),
         "\n.SH ENVIRONMENT\n.TP\n.B NO_COLOR\nTurns colour off.\n.SH FILES\n.TP\n.B ", kConfigName,
         "\nThe nearest one sets defaults;\n.B ddlport generate config\nlists its keys.\n.SH "
         "EXAMPLES\n.nf\n");
  for (const Command& command : commands()) {
    for (const Text line : split(command.examples, '\n')) append(out, roff(line), '\n');
  }
  return out + ".fi\n";
}

}  // namespace ddlport::cli
