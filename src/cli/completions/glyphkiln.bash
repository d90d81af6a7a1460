# Bash completion for glyphkiln. It reads commands and flags from --help, so it is never out of date.

_glyphkiln() {
    local program=$1 word=$2 previous=$3 command=${COMP_WORDS[1]} line words=()
    local command_line='^  ([a-z]+) ' flag_line='^  (-[a-zA-Z])?,? +(--[a-z-]+) ([^ ]*) +(.*)'
    local choices='(^|: )([a-z-]+(, [a-z-]+)*,? or [a-z-]+)($|[;:]| \(| for )'
    COMPREPLY=()

    # Bash splits --flag=value into three words.
    if [[ $previous == = ]]; then
        previous=${COMP_WORDS[COMP_CWORD - 2]}
    fi
    program=${program/#\~\//$HOME/}

    if ((COMP_CWORD == 1)) || [[ $command == help ]]; then
        [[ $word == -* ]] && words=(--help --version)
        while IFS= read -r line; do
            [[ $line =~ $command_line ]] && words+=("${BASH_REMATCH[1]}")
        done < <("$program" --help 2>/dev/null)
    else
        while IFS= read -r line; do
            [[ $line =~ $flag_line ]] || continue
            local letter=${BASH_REMATCH[1]} flag=${BASH_REMATCH[2]}
            local value=${BASH_REMATCH[3]} help=${BASH_REMATCH[4]}
            if [[ $value && ($previous == "$flag" || $previous == "$letter") ]]; then
                words=()
                if [[ $value == FILE ]]; then
                    compopt -o default
                elif [[ $value == DIR ]]; then
                    compopt -o dirnames
                elif [[ ${help/ (default)/} =~ $choices ]]; then
                    IFS=', ' read -ra words <<<"${BASH_REMATCH[2]/ or / }"
                fi
                break
            fi
            words+=("$flag")
        done < <("$program" "$command" --help 2>/dev/null)
        # The loop ran to its end, so this word is not the value of a flag.
        if [[ ! $line && $word != -* ]]; then
            compopt -o default
            return
        fi
    fi
    mapfile -t COMPREPLY < <(compgen -W "${words[*]}" -- "$word")
}

complete -F _glyphkiln glyphkiln
