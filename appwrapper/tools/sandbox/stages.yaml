# How KWOK plays the kubelet. No command is ever run: it is only read for `sleep N`, `exit C` and `trap`.
apiVersion: kwok.x-k8s.io/v1alpha1
kind: Stage
metadata:
  name: node-ready
spec:
  resourceRef: {apiGroup: v1, kind: Node}
  selector:
    matchExpressions:
    - key: 'any(.status.conditions[]?; .type == "Ready" and .status == "True") | tostring'
      operator: In
      values: ["false"]
  steps:
  - patch:
      subresource: status
      root: status
      type: strategic
      template: |
        phase: Running
        conditions:
        {{ range NodeConditions }}
        - {{ dict "type" .type "status" .status "reason" .reason "message" .message
                  "lastHeartbeatTime" Now "lastTransitionTime" Now | toJson }}
        {{ end }}
---
# A pod's status is a function of the time since it started. Each play writes it for one moment, and leaves the next
# moment at which it changes in the message of the condition Simulated: "<seconds since the start> <time>" or "never".
apiVersion: kwok.x-k8s.io/v1alpha1
kind: Stage
metadata:
  name: pod-play
spec:
  resourceRef: {apiGroup: v1, kind: Pod}
  selector:
    matchExpressions:
    - key: .metadata.deletionTimestamp
      operator: DoesNotExist
    - key: .status.phase
      operator: In
      values: [Pending, Running]
    - key: 'any(.status.conditions[]?; .type == "Simulated" and .message == "never") | tostring'
      operator: In
      values: ["false"]
    - key: '[.status.conditions[]? | select(.type == "ContainersReady" or .type == "Ready") | .status] | unique | length < 2 | tostring'
      operator: In
      values: ["true"]  # Otherwise pod-ready-again comes first.
  delay:
    durationMilliseconds: 0
    durationFrom:
      jq:
        expression: '.status.conditions[]? | select(.type == "Simulated") | .message | split(" ")[1]'
  steps:
  - patch:
      subresource: status
      root: status
      type: strategic
      template: |
        {{- $forever := 1e12 }}
        {{- $backOff := 10.0 }}
        {{- $shownAsEnded := 2.0 }}{{/* A kubelet shows the end of a run first, and CrashLoopBackOff only later. */}}
        {{- $units := dict "" 1.0 "s" 1.0 "m" 60.0 "h" 3600.0 "d" 86400.0 }}
        {{- $policy := .spec.restartPolicy }}
        {{- $started := .status.startTime | default Now }}
        {{- $elapsed := 0.0 }}
        {{- $was := dict }}
        {{- range .status.conditions }}
          {{- $_ := set $was .type . }}
          {{- if eq .type "Simulated" }}{{ $elapsed = splitList " " .message | first | float64 }}{{ end }}
        {{- end }}

        {{- $begins := 0.0 }}{{/* When the containers not yet seen may start. */}}
        {{- $next := $forever }}
        {{- $statuses := dict "initContainers" list "containers" list }}
        {{- $ready := true }}{{ $alive := false }}{{ $failed := false }}{{ $initFailed := false }}
        {{- range $group := list "initContainers" "containers" }}
        {{- range index $.spec $group }}
          {{- $isInit := eq $group "initContainers" }}
          {{- $isSidecar := and $isInit (eq (.restartPolicy | default "") "Always") }}

          {{- $words := concat (.command | default list) (.args | default list) | join " " }}
          {{- $words = regexReplaceAll `\btrap\s+('[^']*'|"[^"]*")` $words "" }}
          {{- $duration := 0.0 }}{{ $code := 0 }}{{ $ends := $isInit }}{{ $exited := false }}
          {{- range regexFindAll `\b(sleep\s+(inf|\d+(\.\d+)?[smhd]?)|exit\s+\d+)` $words -1 }}
            {{- $amount := regexFind `\d+(\.\d+)?` . | float64 }}
            {{- if $exited }}
            {{- else if hasPrefix "exit" . }}{{ $code = mod (int $amount) 256 }}{{ $exited = true }}
            {{- else if hasSuffix "inf" . }}{{ $duration = $forever }}
            {{- else }}{{ $duration = addf $duration (mulf $amount (get $units (regexFind `[smhd]$` .))) }}
            {{- end }}
            {{- $ends = true }}
          {{- end }}
          {{- if or $isSidecar (not $ends) }}{{ $duration = $forever }}{{ end }}
          {{- $restarts := and (ne $policy "Never") (or (ne (int $code) 0) (and (eq $policy "Always") (not $isInit))) }}

          {{- $status := dict "name" .name "image" .image "imageID" "" "ready" false "started" false "restartCount" 0 }}
          {{- if lt $elapsed $begins }}
            {{- $_ := set $status "state" (dict "waiting" (dict "reason" "PodInitializing")) }}
            {{- $ready = false }}{{ $alive = true }}
          {{- else }}
            {{- $period := addf $duration $backOff }}
            {{- $count := ternary (divf (addf (subf $elapsed $begins) 0.0001) $period | floor) 0.0 $restarts }}
            {{- $run := addf $begins (mulf $count $period) }}
            {{- $_ := set $status "restartCount" (int $count) }}
            {{- $running := lt $elapsed (addf $run $duration) }}
            {{- $ended := ternary (subf $run $period) $run $running }}{{/* When the last run that has ended began. */}}
            {{- $times := dict "run" $run "startedAt" $ended "finishedAt" (addf $ended $duration) }}
            {{- range $name, $moment := $times }}
              {{- $time := now | dateModify (printf "%.3fs" (subf $moment $elapsed)) }}
              {{- $_ := set $times $name (dateInZone "2006-01-02T15:04:05Z" $time "UTC") }}
            {{- end }}
            {{- $exit := dict "exitCode" $code "reason" (ternary "Completed" "Error" (eq (int $code) 0))
                              "startedAt" $times.startedAt "finishedAt" $times.finishedAt }}
            {{- if $running }}
              {{- if gt $count 0.0 }}{{ $_ := set $status "lastState" (dict "terminated" $exit) }}{{ end }}
              {{- $_ := set $status "state" (dict "running" (dict "startedAt" $times.run)) }}
              {{- $_ := set $status "started" true }}{{ $_ := set $status "ready" (or $isSidecar (not $isInit)) }}
              {{- $next = minf $next (addf $run $duration) }}
              {{- if not $isSidecar }}{{ $alive = true }}{{ end }}
            {{- else if and $restarts (lt (addf $elapsed 0.0001) (addf $run $duration $shownAsEnded)) }}
              {{- $_ := set $status "state" (dict "terminated" $exit) }}
              {{- $next = minf $next (addf $run $duration $shownAsEnded) }}
              {{- $ready = false }}{{ $alive = true }}
            {{- else if $restarts }}
              {{- $_ := set $status "state" (dict "waiting" (dict "reason" "CrashLoopBackOff")) }}
              {{- $_ := set $status "lastState" (dict "terminated" $exit) }}
              {{- $next = minf $next (addf $run $duration $backOff) }}
              {{- $ready = false }}{{ $alive = true }}
            {{- else }}
              {{- $_ := set $status "state" (dict "terminated" $exit) }}
              {{- if ne (int $code) 0 }}{{ $failed = true }}{{ $initFailed = or $initFailed $isInit }}{{ end }}
              {{- if not $isInit }}{{ $ready = false }}{{ end }}
            {{- end }}
          {{- end }}
          {{- $_ := set $statuses $group (append (get $statuses $group) $status) }}
          {{- if and $isInit (not $isSidecar) }}
            {{- $begins = ternary (addf $begins $duration) $forever (eq (int $code) 0) }}
          {{- end }}
        {{- end }}
        {{- end }}

        {{- $initialized := ge $elapsed $begins }}
        {{- $phase := ternary "Running" "Pending" $initialized }}
        {{- if or $initFailed (not $alive) }}{{ $phase = ternary "Failed" "Succeeded" $failed }}{{ end }}
        {{- $simulated := "never" }}
        {{- if lt $next 1e9 }}
          {{- $due := now | dateModify (printf "%.3fs" (subf $next $elapsed)) }}
          {{- $simulated = printf "%f %s" $next (dateInZone "2006-01-02T15:04:05.999Z" $due "UTC") }}
        {{- end }}
        phase: {{ $phase }}
        startTime: {{ Quote $started }}
        {{- if not .status.podIP }}
        podIP: {{ PodIPWith .spec.nodeName false .metadata.uid .metadata.name .metadata.namespace | Quote }}
        {{- end }}
        initContainerStatuses: {{ get $statuses "initContainers" | toJson }}
        containerStatuses: {{ get $statuses "containers" | toJson }}
        conditions:
        - {type: Simulated, status: "True", message: {{ Quote $simulated }}}
        {{- range $type, $holds := dict "Initialized" $initialized "ContainersReady" $ready "Ready" $ready }}
        {{- $status := ternary "True" "False" $holds }}
        {{- if ne $status (dig $type "status" "" $was) }}
        - {type: {{ $type }}, status: {{ Quote $status }}, lastTransitionTime: {{ Now | Quote }}}
        {{- end }}
        {{- end }}
---
# Kubernetes marks the pods of a node that is not ready as unready too. The kubelet takes that back when it returns.
apiVersion: kwok.x-k8s.io/v1alpha1
kind: Stage
metadata:
  name: pod-ready-again
spec:
  resourceRef: {apiGroup: v1, kind: Pod}
  selector:
    matchExpressions:
    - key: .metadata.deletionTimestamp
      operator: DoesNotExist
    - key: .status.phase
      operator: In
      values: [Running]
    - key: '.status.conditions[]? | select(.type == "ContainersReady") | .status'
      operator: In
      values: ["True"]
    - key: '.status.conditions[]? | select(.type == "Ready") | .status'
      operator: In
      values: ["False"]
  steps:
  - patch:
      subresource: status
      root: status
      type: strategic
      template: |
        conditions:
        - {type: Ready, status: "True", lastTransitionTime: {{ Now | Quote }}}
---
# As under a kubelet, a deleted pod's containers are stopped and it reaches a final phase before it goes.
# That is at once, unless a container ignores SIGTERM: then it is when the grace period ends.
apiVersion: kwok.x-k8s.io/v1alpha1
kind: Stage
metadata:
  name: pod-stop
spec:
  resourceRef: {apiGroup: v1, kind: Pod}
  selector:
    matchExpressions:
    - key: .metadata.deletionTimestamp
      operator: Exists
    - key: .status.phase
      operator: In
      values: [Pending, Running]
  delay:
    durationMilliseconds: 0
    durationFrom:
      jq:
        expression: >-
          select(any(.spec.containers[]; (.command // []) + (.args // []) | join(" ") | test("\\btrap\\s+(''|\"\")")))
          | .metadata.deletionTimestamp
  steps:
  - patch:
      subresource: status
      root: status
      type: strategic
      template: |
        {{- $codes := dict }}
        {{- range .spec.containers }}
          {{- $words := concat (.command | default list) (.args | default list) | join " " }}
          {{- $handler := regexFind `\btrap\s+['"][^'"]*\bexit\s+\d+` $words }}
          {{- $_ := set $codes .name (regexFind `\d+$` $handler | default "137" | atoi) }}
        {{- end }}
        {{- $succeeded := eq .status.phase "Running" }}
        conditions:
        - {type: Ready, status: "False", lastTransitionTime: {{ Now | Quote }}}
        - {type: ContainersReady, status: "False", lastTransitionTime: {{ Now | Quote }}}
        containerStatuses:
        {{- range .status.containerStatuses }}
        {{- $code := ternary (get $codes .name) 137 (hasKey .state "running") }}
        {{- $reason := ternary "Completed" "Error" (eq $code 0) }}
        {{- $exit := .state.terminated | default (dict "exitCode" $code "reason" $reason "finishedAt" Now) }}
        {{- if ne (toString $exit.exitCode) "0" }}{{ $succeeded = false }}{{ end }}
        - {{ dict "name" .name "image" .image "imageID" "" "ready" false "restartCount" .restartCount
                  "state" (dict "terminated" $exit) | toJson }}
        {{- end }}
        phase: {{ ternary "Succeeded" "Failed" $succeeded }}
---
apiVersion: kwok.x-k8s.io/v1alpha1
kind: Stage
metadata:
  name: pod-remove
spec:
  resourceRef: {apiGroup: v1, kind: Pod}
  selector:
    matchExpressions:
    - key: '(.metadata.deletionGracePeriodSeconds // 0) > 0 | tostring'
      operator: In
      values: ["true"]
    - key: .status.phase
      operator: In
      values: [Succeeded, Failed]
  steps:
  - delete: true
