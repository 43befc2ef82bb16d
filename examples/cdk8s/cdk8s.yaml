language: typescript
app: tsx main.ts
